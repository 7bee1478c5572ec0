#include "engine/support/toml_depth.hpp"

#include <algorithm>
#include <string>
#include <vector>

namespace tiaojia {
namespace {

// The place of the last byte of the string that opens at `at`.
std::size_t end_of_toml_string(std::string_view text, std::size_t at) {
  const char quote = text[at];
  const std::string triple(3, quote);
  const bool multiline = text.substr(at).starts_with(triple);
  for (at += multiline ? 3 : 1; at < text.size(); ++at) {
    if (text[at] == '\\' && quote == '"') {
      ++at;
    } else if (!multiline && (text[at] == quote || text[at] == '\n')) {
      return at;
    } else if (multiline && text.substr(at).starts_with(triple)) {
      // Up to two more quotes belong to the string.
      return std::min({text.find_first_not_of(quote, at), at + 5, text.size()}) - 1;
    }
  }
  return text.size() - 1;
}

}  // namespace

std::optional<int> too_deep_toml_line(std::string_view text) {
  std::vector<int> outer;  // the depth at each open bracket
  int depth = 1;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char byte = text[at];
    if (byte == '"' || byte == '\'') {
      at = end_of_toml_string(text, at);
    } else if (byte == '#') {
      at = std::min(text.find_first_of("\r\n", at), text.size()) - 1;
    } else if (byte == '.') {
      ++depth;
    } else if (byte == '[' || byte == '{') {
      outer.push_back(depth++);
    } else if ((byte == ']' || byte == '}') && !outer.empty()) {
      depth = outer.back();
      outer.pop_back();
    } else if (byte == ',' || byte == '\n') {
      depth = outer.empty() ? 1 : outer.back() + 1;
    }
    if (depth > max_toml_depth) {
      return 1 + static_cast<int>(std::ranges::count(text.substr(0, at), '\n'));
    }
  }
  return {};
}

}  // namespace tiaojia
