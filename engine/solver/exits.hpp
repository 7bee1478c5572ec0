#pragma once

#include "engine/solver/loaded_tables.hpp"
#include "engine/solver/workers.hpp"

namespace tiaojia {

// In variants that remove captured pieces, a capture exits to a smaller table that is already
// solved. This class looks up each position's best capture once, before the first ply. Each ply
// then merges those values with what its search found among the other moves.
class Exits {
 public:
  Exits(const Space& space, const LoadedTables& smaller, const Workers& workers);

  // The longest distance of any best capture. The solve must run at least to this ply.
  int longest() const { return longest_; }
  // Adds the slot's colourings whose best capture wins in exactly `plies`.
  void add_wins(std::size_t slot, int plies, Word* wins) const;
  // Adds the colourings whose best capture is better than a loss in `plies`, reversed.
  void add_escapes(std::size_t slot, int plies, Word* escapes) const;

 private:
  const Space& space_;
  LargeArray<ValueCode> best_;
  int longest_ = 0;
};

}  // namespace tiaojia
