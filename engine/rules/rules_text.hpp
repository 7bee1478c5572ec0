#pragma once

#include <string>

#include "engine/rules/variant.hpp"

// The rules and a position in plain English, for a player who knows nothing else of the game.
namespace tiaojia {

// All that is needed to play, and no rule that the variant lacks. Each line is a paragraph, and
// the text reads as well with spaces for its newlines. There is no last newline.
std::string describe_rules(const Definition& variant);

// Where the pieces stand and whose turn it is, on one line.
std::string describe_position(const Board& board, const Position& position);

}  // namespace tiaojia
