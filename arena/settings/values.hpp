#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>
#include "arena/model/records.hpp"

// The values that flags take. Everything here throws UsageError.
namespace tiaojia::arena {

std::int64_t parse_integer(std::string_view text, std::int64_t least, std::int64_t most);
std::uint64_t parse_seed(std::string_view text);
double parse_real(std::string_view text);
/// true, on, yes or 1, and their opposites.
bool parse_switch(std::string_view text);
/// The index of the text among the choices, ignoring case.
std::size_t parse_choice(std::string_view text, const Words& choices);
/// "3,5,7-11".
std::vector<int> parse_processor_list(std::string_view text);

}  // namespace tiaojia::arena
