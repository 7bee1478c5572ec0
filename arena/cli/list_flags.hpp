#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "arena/cli/command.hpp"

// The flags of a rating list that `ratings` and `report` share.
namespace tiaojia::arena {

void declare_list_flags(Command& command, std::vector<std::string>& anchors, bool& latest);

/// These throw UsageError.
double parse_elo(std::string_view text, std::string_view flag, int limit);
std::vector<std::pair<std::string, double>> parse_anchors(const std::vector<std::string>& given);

}  // namespace tiaojia::arena
