#pragma once

#include <string>

#include "arena/model/event.hpp"

namespace tiaojia::arena {

/// Updates the stored event to match the request, whose candidates have had their trials. For a new
/// event, pass an empty record. New players are added without ids. Throws RefusedChange if a change
/// would invalidate the stored games. `database` is only for messages.
void reconcile(EventRecord& stored, EventRequest& wanted, const std::string& database);

int index_of(const EventSpec& event, RowId player);

/// The number of players, at the start of the list, that the event cannot run without.
int leaders_of(const PlaySettings& play);

/// Equal for two specs that give each game number the same game, whatever their number of rounds.
std::string schedule_digest(const EventSpec& spec);

}  // namespace tiaojia::arena
