#pragma once

#include <filesystem>
#include <functional>
#include <string>

// Each is all or nothing. An event that an arena is playing is refused.
namespace tiaojia::arena {

/// Returns how many of the event's games are the player's.
std::int64_t set_withdrawn(const std::filesystem::path& database, const std::string& event,
                           const std::string& player, bool withdrawn);
void rename_event(const std::filesystem::path& database, const std::string& event,
                  const std::string& name);
void rename_player(const std::filesystem::path& database, const std::string& player,
                   const std::string& label);
/// Asks `confirm`, with the number of games, before any lock on the whole database is taken.
bool delete_event(const std::filesystem::path& database, const std::string& event,
                  const std::function<bool(std::int64_t)>& confirm);

}  // namespace tiaojia::arena
