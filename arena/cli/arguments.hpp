#pragma once

#include <string>
#include <vector>

namespace CLI {
class App;
}

namespace tiaojia::arena {

using CommandWords = std::vector<std::string>;

/// Returns "rounds" for "-rounds" or "--rounds=5", and "" for a value such as "-5" or "-".
std::string flag_name_in(const std::string& word);

/// Reads flags with one dash or two, and takes every value as it was typed. Throws UsageError, or
/// CLI11's own errors.
void parse_arguments(CLI::App& flags, CommandWords words);

}  // namespace tiaojia::arena
