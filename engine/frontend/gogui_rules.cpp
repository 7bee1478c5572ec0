#include "engine/frontend/gogui_rules.hpp"

#include <fmt/format.h>

namespace tiaojia::gogui {
namespace {

constexpr std::string_view no_point_colour = "#6b5a42";
constexpr std::string_view chosen_colour = "#3f9e5a";
constexpr std::string_view trap_colour = "#d9825f";

template <typename Points>
std::string vertex_names(const Board& board, const Points& points) {
  std::string names;
  for (const Point point : points) names += (names.empty() ? "" : " ") + vertex_name(board, point);
  return names;
}

std::string vertices_without_a_point(const Board& board) {
  std::string names;
  for (int row = 0; row < board_size(board); ++row) {
    for (int column = 0; column < board_size(board); ++column) {
      if (board.at({column, row})) continue;
      names += (names.empty() ? "" : " ") + to_text(protocol::gtp::Vertex{column, row});
    }
  }
  return names;
}

}  // namespace

int board_size(const Board& board) { return std::max(board.width(), board.height()); }

std::string vertex_name(const Board& board, Point point) {
  if (point == no_point) return protocol::gtp::to_text(std::nullopt);
  const Cell cell = board.cell(point);
  return to_text(protocol::gtp::Vertex{cell.file, cell.rank});
}

std::optional<Point> point_at(const Board& board, std::optional<protocol::gtp::Vertex> vertex) {
  return vertex ? board.at({vertex->column, vertex->row}) : no_point;
}

std::string board_rows(const Game& game) {
  const Board& board = game.variant().board;
  std::string rows;
  for (int row = board_size(board) - 1; row >= 0; --row) {
    for (int column = 0; column < board_size(board); ++column) {
      const auto point = board.at({column, row});
      rows += !point                                              ? '?'
              : contains(game.position().pieces(Side::x), *point) ? 'X'
              : contains(game.position().pieces(Side::o), *point) ? 'O'
                                                                  : '.';
    }
    rows += '\n';
  }
  return rows;
}

std::string legal_moves(const Game& game, const ClickGame& clicks) {
  return vertex_names(game.variant().board, clicks.next_clicks());
}

std::string final_result(const Game& game) {
  const Outcome outcome = game.outcome();
  if (outcome.result == Result::none) return "The game is not over.";
  if (outcome.result == Result::draw) {
    return outcome.ending == Ending::repetition ? "Draw by repetition."
                                                : "Draw by the limit on moves.";
  }
  const bool black = outcome.result == Result::p1win;
  return fmt::format("{} wins: {} has no {} left.", black ? "Black" : "White",
                     black ? "White" : "Black",
                     outcome.ending == Ending::captured ? "piece" : "move");
}

std::string board_graphics(const Game& game, const ClickGame& clicks) {
  const Board& board = game.variant().board;
  std::string lines;
  const auto add = [&](std::string_view command, const std::string& vertices) {
    if (!vertices.empty()) lines += fmt::format("{} {}\n", command, vertices);
  };
  add(fmt::format("COLOR {}", no_point_colour), vertices_without_a_point(board));
  add(fmt::format("COLOR {}", trap_colour),
      vertex_names(board, PointsOf(game.variant().switches.traps)));
  add(fmt::format("COLOR {}", chosen_colour), vertex_names(board, clicks.pending()));
  // GoGui draws no diagonals, so the marks are the only sign of where a piece can go.
  if (!clicks.pending().empty()) add("CIRCLE", legal_moves(game, clicks));
  return lines;
}

}  // namespace tiaojia::gogui
