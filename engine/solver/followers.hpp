#pragma once

#include "engine/rules/value.hpp"
#include "engine/solver/journal.hpp"

namespace tiaojia {

// What is known before a ply. The losses have their colourings reversed.
struct KnownPlanes {
  const Plane& wins;
  const Plane& losses;
};

// The way to settle a ply when the last one settled few positions: take back moves from each of
// them. Adds to `found` the new wins, or the new losses reversed, that one chunk of the last ply
// leads to. Threads may share `found`, whose symmetrical slots must be completed afterwards.
void follow_chunk(const Space& space, const Journal& journal, std::size_t chunk, KnownPlanes known,
                  Verdict wanted, Plane& found);

}  // namespace tiaojia
