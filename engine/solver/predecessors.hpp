#pragma once

#include <atomic>

#include "engine/solver/space.hpp"

namespace tiaojia {

// Asks for the positions that have a move into a target set. All three planes are read with the
// digit `own` standing for a piece of the side that makes the move.
struct PredecessorQuery {
  const Plane& turned;       // the targets with the other side to move
  const Plane& moves_again;  // the targets after an extra turn
  bool complement;           // the targets are what those two planes leave out
  int own;
  Plane& found;  // added to
};

// Works backwards through moves, by the pieces that stand still during them: all moves of one
// piece among the same others share their successors.
class Predecessors {
 public:
  Predecessors(const Space& space, int threads);

  // Moves that remove a piece are left out. Symmetrical slots must be completed afterwards.
  void find(const PredecessorQuery& query);
  // Of a symmetrical occupancy's pieces, only one of each set of images is ever moved.
  void complete(std::size_t slot, Word* colourings) const;

 private:
  const Space& space_;
  int threads_;
  OccupancyIndex standing_;
  std::vector<bool> symmetrical_;
  LargeArray<std::atomic<bool>> locks_;
};

}  // namespace tiaojia
