#pragma once

#include <string>
#include <vector>

#include "arena/store/store.hpp"

// With -update, an entrant appears twice among the candidates: as its stored version, and as a new
// version that `replaces` it.
namespace tiaojia::arena {

/// Gives each candidate the copy of its submission to work in. `store` may be null.
void unpack_copies(EventRequest& request, Store* store);

/// Before the trials: marks as failed each submission that the event can no longer accept.
void refuse_late_resubmissions(Store& store, const EventRecord& stored, EventRequest& request);

/// After the trials: keeps one version of each entrant, and records the rejected submissions.
void choose_versions(const EventRecord* stored, EventRequest& request);

/// Keeps only an entrant's latest rejections, and skips a repeat of the last reason.
void add_rejection(std::vector<Rejection>& all, const Rejection& latest);

}  // namespace tiaojia::arena
