#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "arena/model/event.hpp"

// Each is all or nothing. An event that an arena is playing is refused.
namespace tiaojia::arena {

/// Throws, naming a near match, unless a player of the event has that label, or is the
/// present version of that entrant.
int index_in_event(const EventSpec& event, const std::string& label);

/// Returns how many of the event's games are the player's.
std::int64_t set_withdrawn(const std::filesystem::path& database, const std::string& event,
                           const std::string& player, bool withdrawn);
void rename_event(const std::filesystem::path& database, const std::string& event,
                  const std::string& name);
void rename_player(const std::filesystem::path& database, const std::string& player,
                   const std::string& label);
/// Has a "player" or a "variant" count as the target, or without one as itself again.
void set_joined(const std::filesystem::path& database, const char* kind, const std::string& label,
                const std::optional<std::string>& target);
/// Asks `confirm`, with the number of games, before any lock on the whole database is taken.
bool delete_event(const std::filesystem::path& database, const std::string& event,
                  const std::function<bool(std::int64_t)>& confirm);

}  // namespace tiaojia::arena
