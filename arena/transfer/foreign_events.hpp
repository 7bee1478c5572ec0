#pragma once

#include <vector>

#include "arena/transfer/intake.hpp"

namespace tiaojia::arena {

/// For events of other programs, whose games have just been stored under a makeshift name and uid.
/// Joins each to the stored one that it is a copy of, or else gives it the name and uid that
/// its record has. Throws if it is a copy in which stored games have been changed.
void settle_foreign_events(Store& store, Intake& intake, std::vector<EventRecord> events);

}  // namespace tiaojia::arena
