#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include "arena/cli/command.hpp"
#include "arena/model/event.hpp"
#include "arena/settings/flags.hpp"

namespace tiaojia::arena {

/// Whether the command should offer the flag, given the event formats that it runs.
bool is_flag_of(const std::string& command, const Flag& flag);

/// Throws UsageError if the request has a setting that its format does not take.
void check_format_flags(const EventRequest& request);

/// Builds the request from a command's flags and from earlier events in the database.
EventRequest request_of(const std::string& command, RunSettings& settings,
                        const std::filesystem::path& database);

/// Builds the request and runs the event. Returns the exit status.
int run_as_asked(const std::string& command, RunSettings& settings,
                 const std::filesystem::path& database,
                 const std::filesystem::path& event_file = {});

}  // namespace tiaojia::arena
