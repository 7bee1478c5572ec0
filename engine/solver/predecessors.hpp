#pragma once

#include "engine/solver/sweep.hpp"
#include "engine/solver/workers.hpp"

namespace tiaojia {

// Works backwards through moves, by the pieces that stand still during them.
class Predecessors {
 public:
  Predecessors(const Space& space, const Workers& workers);

  // One sweep serves a goal or two. Moves that remove a piece are left out. Symmetrical slots must
  // be completed afterwards.
  void find(KnownPlanes known, std::span<const SweepGoal> goals);
  // Of a symmetrical occupancy's pieces, only one of each set of images is ever moved.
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
