#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "engine/support/text.hpp"
#include "protocol/words.hpp"

namespace tiaojia::arena {

using protocol::same_ignoring_case;

std::string_view trimmed(std::string_view text);

/// The pieces between any of the separators, trimmed, without the empty ones.
std::vector<std::string_view> split_at(std::string_view text, std::string_view separators = " \t");

/// Splits as a shell does, honouring quotes and backslashes, but expands nothing.
std::vector<std::string> shell_split(std::string_view text);

/// "; did you mean X?" if one of the names is close to the word, or else nothing.
std::string did_you_mean(std::string_view word, const std::vector<std::string>& names);

/// Formats with `places` decimals, and never gives "-0.00".
std::string fixed_text(double number, int places);

/// "1 game", "2 games".
std::string counted(std::int64_t count, std::string_view noun);

}  // namespace tiaojia::arena
