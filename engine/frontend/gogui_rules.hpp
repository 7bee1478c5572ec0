#pragma once

#include <optional>
#include <string>

#include "engine/frontend/click_game.hpp"
#include "protocol/gtp.hpp"

// The answers with which GoGui shows a game that is not Go.
namespace tiaojia::gogui {

// The side of the smallest square that holds the board: GoGui cannot show an oblong.
int board_size(const Board& board);

// no_point is a pass.
std::string vertex_name(const Board& board, Point point);
// Nothing if the vertex is no point of the board.
std::optional<Point> point_at(const Board& board, std::optional<protocol::gtp::Vertex> vertex);

std::string board_rows(const Game& game);
std::string legal_moves(const Game& game, const ClickGame& clicks);
std::string final_result(const Game& game);
std::string board_graphics(const Game& game, const ClickGame& clicks);

}  // namespace tiaojia::gogui
