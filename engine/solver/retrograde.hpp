#pragma once

#include <functional>

#include "engine/solver/exits.hpp"
#include "engine/solver/journal.hpp"
#include "engine/solver/workers.hpp"

namespace tiaojia {

// How a ply is searched: by a sweep over all positions, or by following moves back from the
// positions that the last ply settled. Tests force each method in order to compare them.
enum class Method { quickest, sweep, follow, follow_then_sweep };

struct PlyDone {
  int ply = 0;
  std::uint64_t settled = 0;  // stored positions, in this ply
  bool recovered = false;     // read from the journal, not worked out again
};

// Settles positions ply by ply, starting where the journal ends, until only draws are left. `exits`
// is null unless the variant removes captured pieces from the board.
void run_retrograde(const Space& space, const Exits* exits, Journal& journal,
                    const Workers& workers, Method method,
                    const std::function<void(const PlyDone&)>& on_ply);

}  // namespace tiaojia
