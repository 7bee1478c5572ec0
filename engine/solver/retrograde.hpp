#pragma once

#include <functional>

#include "engine/solver/exits.hpp"
#include "engine/solver/journal.hpp"
#include "engine/solver/workers.hpp"

namespace tiaojia {

// How a ply is settled: by a sweep over all positions, or by following those that the last ply
// settled. Tests ask for one, to compare them.
enum class Method { quickest, sweep, follow, follow_then_sweep };

struct PlyDone {
  int ply = 0;
  std::uint64_t settled = 0;  // stored positions, in this ply
  bool recovered = false;     // read from the journal, not worked out again
};

// Settles the positions of a space ply by ply, from where the journal ends, until the rest are
// draws. `exits` is null unless captured pieces are removed.
void run_retrograde(const Space& space, const Exits* exits, Journal& journal,
                    const Workers& workers, Method method,
                    const std::function<void(const PlyDone&)>& on_ply);

}  // namespace tiaojia
