#pragma once

#include <string>
#include <string_view>

#include "engine/rules/game.hpp"

namespace tiaojia {

// The parts of a game that someone pasted. Those that the text does not give are empty.
struct PastedGame {
  std::string variant{};
  std::string rules{};  // a variant file, which only a PGN game of ours can hold
  std::string fen{};
  std::string moves{};
  std::string p1{};
  std::string p2{};
  Result result = Result::none;
};

// Reads `[PGN tags] [position] [startpos | [fen] FEN] [moves] MOVE...`, where the moves are as the
// protocol, PGN or the page writes them. It applies no rules. Throws Refusal.
PastedGame read_pasted_game(std::string_view text);

}  // namespace tiaojia
