#include "engine/rules/board_text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace tiaojia {
namespace {

constexpr int columns_per_file = 4;
constexpr int rows_per_rank = 2;

class Canvas {
 public:
  explicit Canvas(const Board& board)
      : board_(board),
        rows_(board.height() * rows_per_rank - 1,
              std::string(static_cast<std::size_t>(board.width()) * columns_per_file, ' ')) {}

  void put(Point point, char symbol) {
    const Cell cell = board_.cell(point);
    at(cell.file * columns_per_file, cell.rank * rows_per_rank) = symbol;
  }

  // False unless the edge is level, upright or diagonal, and passes over no point.
  bool join(Point first, Point second) {
    const Cell from = board_.cell(first);
    const int across = board_.cell(second).file - from.file;
    const int up = board_.cell(second).rank - from.rank;
    if (across != 0 && up != 0 && std::abs(across) != std::abs(up)) return false;
    const int length = std::max(std::abs(across), std::abs(up));
    const Cell step{across / length, up / length};
    for (int i = 1; i < length; ++i) {
      if (board_.at({from.file + i * step.file, from.rank + i * step.rank})) return false;
    }
    const char symbol = up == 0 ? '-' : across == 0 ? '|' : across * up > 0 ? '/' : '\\';
    const int strokes = up == 0 ? columns_per_file : rows_per_rank;
    for (int i = 1; i < length * strokes; ++i) {
      char& drawn = at(from.file * columns_per_file + i * step.file * columns_per_file / strokes,
                       from.rank * rows_per_rank + i * step.rank);
      drawn = drawn == ' ' || drawn == symbol ? symbol : '+';
    }
    return true;
  }

  std::string text() const {
    std::string text;
    for (int row = static_cast<int>(rows_.size()) - 1; row >= 0; --row) {
      const std::string label = row % 2 == 0 ? std::to_string(row / 2 + 1) : " ";
      const std::string line = label + "  " + rows_[row];
      text += line.substr(0, line.find_last_not_of(' ') + 1) + "\n";
    }
    for (int file = 0; file < board_.width(); ++file) {
      text += fmt::format("   {}", static_cast<char>('a' + file));
    }
    return text;
  }

 private:
  char& at(int column, int row) { return rows_[row][column]; }

  const Board& board_;
  std::vector<std::string> rows_;
};

}  // namespace

std::string draw_board(const Definition& variant, const Position& position) {
  const Board& board = variant.board;
  Canvas canvas(board);
  std::string undrawn;
  for (const Line& line : board.lines()) {
    const bool straight = std::ranges::count(variant.arcs, line) == 0;
    bool drawn = straight;
    for (std::size_t i = 1; straight && i < line.size(); ++i) {
      drawn = canvas.join(line[i - 1], line[i]) && drawn;
    }
    if (!drawn) undrawn += "\nAlso joined: " + board.name(line);
  }
  for (const Point point : PointsOf(board.all())) canvas.put(point, '.');
  for (const Point point : PointsOf(position.pieces(Side::x))) canvas.put(point, 'x');
  for (const Point point : PointsOf(position.pieces(Side::o))) canvas.put(point, 'o');
  return canvas.text() + undrawn;
}

}  // namespace tiaojia
