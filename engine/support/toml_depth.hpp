#pragma once

#include <optional>
#include <string_view>

namespace tiaojia {

// Each part of a dotted key and each open bracket is a level.
constexpr int max_toml_depth = 64;

// The first line, counted from 1, on which a header or a key with its value goes deeper. Ask before
// parsing: toml++ walks its tables by recursion, and puts no limit on dotted keys.
std::optional<int> too_deep_toml_line(std::string_view text);

}  // namespace tiaojia
