#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace tiaojia::arena {

inline constexpr std::string_view self_play_reason = "both sides have the same player";
inline constexpr std::string_view cut_off_reason = "the game is cut short";
inline constexpr std::string_view torn_file_reason = "the file ends before the game does";
inline constexpr std::string_view bye_reason = "a bye is no game";
inline constexpr std::string_view no_player_reason = "a player has no name";
inline constexpr std::string_view no_result_reason = "the result is missing or unreadable";

/// The games that could not be used, counted by reason.
struct SkippedGames {
  struct Kind {
    std::string reason;
    std::int64_t games = 0;
    std::string first;  ///< "FILE:LINE" of the first one; empty for a database.
  };
  std::vector<Kind> kinds;
  std::vector<std::string> values;  ///< For each kind, what could not be read in its first game.

  void add(std::string_view reason, std::string_view file = "", std::int64_t line = 0,
           std::string_view value = "");
  std::int64_t total() const;
  /// "Skipped 3 games:" and a line for each reason; empty if none was skipped.
  std::string text() const;
};

}  // namespace tiaojia::arena
