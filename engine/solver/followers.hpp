#pragma once

#include "engine/solver/journal.hpp"
#include "engine/solver/slot_set.hpp"

namespace tiaojia {

// The positions that a ply's search has found. Following also records which slots it wrote.
struct Findings {
  explicit Findings(const Space& space) : plane(space), touched(space.index.size()) {}

  Plane plane;
  SlotSet touched;
};

// Takes back moves from the positions that the last ply settled in one chunk. Adds the new wins, or
// the new losses with reversed colourings, to `found`. Threads may share `found`. Afterwards, call
// Predecessors::complete on its slots.
void follow_chunk(const Space& space, const Journal& journal, std::size_t chunk, KnownPlanes known,
                  Verdict sought, Findings& found, InstructionSet instructions);

}  // namespace tiaojia
