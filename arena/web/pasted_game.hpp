#pragma once

#include <string>
#include <string_view>

namespace tiaojia::arena {

/// The parts of a game that someone pasted. Those that the text does not give are empty.
struct PastedGame {
  std::string variant{};
  std::string rules{};  ///< A variant file, which only a PGN game of ours can hold.
  std::string fen{};
  std::string moves{};
  std::string p1{};
  std::string p2{};
};

/// Reads one PGN game, or `[position] [startpos | [fen] FEN] [moves] MOVE...` with or without move
/// numbers. It applies no rules. Throws Refusal.
PastedGame read_pasted_game(std::string_view text);

}  // namespace tiaojia::arena
