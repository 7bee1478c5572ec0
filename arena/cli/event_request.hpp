#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include "arena/cli/command.hpp"
#include "arena/model/event.hpp"
#include "arena/settings/flags.hpp"

namespace tiaojia::arena {

/// Whether a command that plays should offer the flag, given the formats that it plays.
bool is_flag_of(const std::string& command, const Flag& flag);

/// Throws UsageError if the request has a setting that its format does not take.
void check_format_flags(const EventRequest& request);

/// What the flags of a command ask for, with what they take from the database's earlier events.
EventRequest request_of(const std::string& command, RunSettings& settings,
                        const std::filesystem::path& database);

/// Plays that.
int run_as_asked(const std::string& command, RunSettings& settings,
                 const std::filesystem::path& database,
                 const std::filesystem::path& event_file = {});

}  // namespace tiaojia::arena
