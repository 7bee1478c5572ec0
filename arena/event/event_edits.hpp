#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "arena/model/event.hpp"

// Each edit is atomic. An event cannot be edited while an arena is playing it.
namespace tiaojia::arena {

/// Finds a player by its label, or an entrant's current version by the entrant's name. Throws,
/// naming a near match, if there is none.
int index_in_event(const EventSpec& event, const std::string& label);

/// Returns how many of the event's games are the player's.
std::int64_t set_withdrawn(const std::filesystem::path& database, const std::string& event,
                           const std::string& player, bool withdrawn);
void rename_event(const std::filesystem::path& database, const std::string& event,
                  const std::string& name);
void rename_player(const std::filesystem::path& database, const std::string& player,
                   const std::string& label);
/// Makes a player or a variant count as `target`. Without a target, it undoes the join. `kind` is
/// "player" or "variant".
void set_joined(const std::filesystem::path& database, const char* kind, const std::string& label,
                const std::optional<std::string>& target);
/// Calls `confirm` with the number of games. The whole database is not locked during that call.
bool delete_event(const std::filesystem::path& database, const std::string& event,
                  const std::function<bool(std::int64_t)>& confirm);

}  // namespace tiaojia::arena
