#pragma once

#include "arena/store/store.hpp"

namespace tiaojia::arena {

/// A file does not record byes, walkovers, withdrawals or knockout rounds. So an imported event has
/// standings only if every two players met equally often and it has no no_standings_tag.
bool games_give_standings(Store& store, const EventRecord& imported);

}  // namespace tiaojia::arena
