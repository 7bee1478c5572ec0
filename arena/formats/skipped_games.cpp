#include "arena/formats/skipped_games.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "arena/base/unicode.hpp"
#include "arena/base/words.hpp"

namespace tiaojia::arena {

void SkippedGames::add(std::string_view reason, std::string_view file, std::int64_t line) {
  const auto known = std::ranges::find(kinds, reason, &Kind::reason);
  if (known != kinds.end()) {
    ++known->games;
  } else {
    kinds.push_back({std::string(reason), 1, file.empty() ? "" : fmt::format("{}:{}", file, line)});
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
  for (const Kind& kind : kinds) {
    text += fmt::format("  {}: {}", kind.games, kind.reason);
    if (!kind.first.empty()) text += fmt::format(" (first at {})", printable(kind.first));
    text += '\n';
  }
  return text;
}

}  // namespace tiaojia::arena
