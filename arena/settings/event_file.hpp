#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

#include "arena/settings/flags.hpp"

namespace tiaojia::arena {

/// An event file is `run`'s flags in TOML. Its relative paths start from its own folder. Throws
/// UsageError, naming the line.
std::vector<Directive> parse_event_file(std::string_view text, const std::filesystem::path& path);
std::vector<Directive> read_event_file(const std::filesystem::path& path,
                                       const std::string& encoding);

/// Parses a file that holds just the keys of one [[engine]].
Directive parse_engine_file(std::string_view text, const std::filesystem::path& path);

}  // namespace tiaojia::arena
