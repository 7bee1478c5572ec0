#pragma once

#include "engine/solver/journal.hpp"
#include "engine/solver/slot_set.hpp"

namespace tiaojia {

// What a ply's search has found, and which slots it has written if they are few.
struct Findings {
  explicit Findings(const Space& space) : plane(space), touched(space.index.size()) {}

  Plane plane;
  SlotSet touched;
};

// The way to settle a ply when the last one settled few positions: take back moves from each of
// them. Adds to `found` the new wins, or the new losses reversed, that one chunk of the last ply
// leads to. Threads may share `found`, whose symmetrical slots must be completed afterwards.
void follow_chunk(const Space& space, const Journal& journal, std::size_t chunk, KnownPlanes known,
                  Verdict sought, Findings& found, InstructionSet instructions);

}  // namespace tiaojia
