#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace tiaojia {

std::string lower_case(std::string_view text);
std::vector<std::string_view> split_blanks(std::string_view text);

// The text in quotes, cut short and without control characters, for a one-line message.
std::string excerpt(std::string_view text);
// The word as it must be typed in a shell.
std::string shell_quoted(std::string_view word);

// To three figures, in the unit that suits: "170 MB", "3.92 GB".
std::string size_text(double bytes);

}  // namespace tiaojia
