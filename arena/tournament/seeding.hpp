#pragma once

#include "arena/tournament/candidates.hpp"

namespace tiaojia::arena {

/// After their trials, which tell who they are. Those without a rating keep their order, after the
/// others.
void seed_by_rating(Store& store, std::vector<Candidate>& candidates, Words& notes);

}  // namespace tiaojia::arena
