#include "arena/formats/skipped_games.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "arena/base/unicode.hpp"
#include "arena/base/words.hpp"

namespace tiaojia::arena {

void SkippedGames::add(std::string_view reason, std::string_view file, std::int64_t line,
                       std::string_view value) {
  const auto known = std::ranges::find(kinds, reason, &Kind::reason);
  if (known != kinds.end()) {
    ++known->games;
  } else {
    kinds.push_back({std::string(reason), 1, file.empty() ? "" : fmt::format("{}:{}", file, line)});
    values.push_back(printable(value, 40));
  }
}

std::int64_t SkippedGames::total() const {
  std::int64_t games = 0;
  for (const Kind& kind : kinds) games += kind.games;
  return games;
}

std::string SkippedGames::text() const {
  if (kinds.empty()) return "";
  std::string text = fmt::format("Skipped {}:\n", counted(total(), "game"));
  for (std::size_t i = 0; i < kinds.size(); ++i) {
    const Kind& kind = kinds[i];
    text += fmt::format("  {}: {}", kind.games, kind.reason);
    if (!kind.first.empty()) text += fmt::format(" (first at {})", printable(kind.first));
    if (!values[i].empty()) text += fmt::format(": '{}'", values[i]);
    text += '\n';
  }
  return text;
}

}  // namespace tiaojia::arena
