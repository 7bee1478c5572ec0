#pragma once

#include <string>
#include <string_view>

#include "engine/rules/variant.hpp"

// Positions and moves as text. Reading ignores letter case and throws RulesError.
namespace tiaojia {

constexpr int max_ply = 1'000'000;

Position parse_fen(const Board& board, std::string_view fen);
std::string to_fen(const Board& board, const Position& position);

// Gives only a move that is legal in the position; the error says why another is not.
Move parse_move(const Variant& variant, const Position& position, std::string_view text);
std::string to_text(const Board& board, Move move);

}  // namespace tiaojia
