#pragma once

#include <string>

#include "arena/model/event.hpp"

namespace tiaojia::arena {

/// Makes the stored event the wanted one, whose candidates have been tried. A new event is an empty
/// record. Players that are new to it are added without ids. Throws RefusedChange for anything that
/// would make its stored games those of another event. `database` is for advice.
void reconcile(EventRecord& stored, EventRequest& wanted, const std::string& database);

int index_of(const EventSpec& event, RowId player);

/// How many of the first players the event cannot do without.
int leaders_of(const PlaySettings& play);

/// Equal for specs that have the same game under each number, however many rounds they have.
std::string schedule_digest(const EventSpec& spec);

}  // namespace tiaojia::arena
