#pragma once

#include "engine/solver/sweep.hpp"
#include "engine/solver/workers.hpp"

namespace tiaojia {

// Finds, by a sweep, the positions that have a move into a set of targets.
class Predecessors {
 public:
  Predecessors(const Space& space, const Workers& workers);

  // Runs one sweep for one or two goals. Moves that remove a piece are skipped; see Exits.
  // Afterwards, call complete() on each slot.
  void find(KnownPlanes known, std::span<const SweepGoal> goals);
  // If an occupancy is its own image, the search finds only some images of each position. This adds
  // the others.
  void complete(std::size_t slot, Word* colourings) const {
    if (symmetrical_[slot]) add_images(slot, colourings);
  }

 private:
  void add_images(std::size_t slot, Word* colourings) const;

  const Space& space_;
  const Workers& workers_;
  std::vector<Occupancy> standing_;
  MoveTable moves_;
  std::vector<bool> symmetrical_;
  Regions regions_;
};

}  // namespace tiaojia
