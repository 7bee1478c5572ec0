#pragma once

#include <string>
#include <vector>

#include "arena/store/store.hpp"

// With -update an entrant comes twice: as its stored version, and as one that `replaces` that.
namespace tiaojia::arena {

/// Gives each candidate the copy of its submission to work in. `store` may be null.
void unpack_copies(EventRequest& request, Store* store);

/// Before the trials: gives a failure to each submission that the event can no longer take.
void refuse_late_resubmissions(Store& store, const EventRecord& stored, EventRequest& request);

/// After the trials: leaves one version of each entrant, and puts all that failed on record.
void choose_versions(const EventRecord* stored, EventRequest& request);

/// Keeps an entrant's latest few, and the same one only once.
void add_rejection(std::vector<Rejection>& all, const Rejection& latest);

}  // namespace tiaojia::arena
