#pragma once

#include <vector>

#include "arena/transfer/intake.hpp"

namespace tiaojia::arena {

/// Call it for foreign events that were just stored under a temporary name and uid. An event that
/// copies a stored event is joined to it. Any other event gets the name and uid from its record.
/// Throws if a copy has changed some stored games.
void settle_foreign_events(Store& store, Intake& intake, std::vector<EventRecord> events);

}  // namespace tiaojia::arena
