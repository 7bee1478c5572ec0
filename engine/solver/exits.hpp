#pragma once

#include "engine/solver/loaded_tables.hpp"
#include "engine/solver/workers.hpp"

namespace tiaojia {

// Where captured pieces are removed: each position's best capture, whose value the tables with
// fewer pieces already know.
class Exits {
 public:
  Exits(const Space& space, const LoadedTables& smaller, const Workers& workers);

  // No later ply can be settled by a capture.
  int longest() const { return longest_; }
  // Adds a slot's colourings that win in so many plies by a capture.
  void add_wins(std::size_t slot, int plies, Word* wins) const;
  // Adds, reversed, those that hold out for longer than that by one.
  void add_escapes(std::size_t slot, int plies, Word* escapes) const;

 private:
  const Space& space_;
  LargeArray<ValueCode> best_;
  int longest_ = 0;
};

}  // namespace tiaojia
