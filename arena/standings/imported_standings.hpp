#pragma once

#include "arena/store/store.hpp"

namespace tiaojia::arena {

/// A file has no byes, walkovers, withdrawals or knockout rounds. So the games of an imported event
/// give its standings only if every two players met equally often, and its export allows it.
bool games_give_standings(Store& store, const EventRecord& imported);

}  // namespace tiaojia::arena
