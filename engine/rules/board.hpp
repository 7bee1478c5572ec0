#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/rules/bitboard.hpp"

namespace tiaojia {

// A place on the grid, counted from 0 at a1.
struct Cell {
  int file = 0;
  int rank = 0;
};

using Line = std::vector<Point>;

// Points joined by lines. It knows nothing of pieces or rules.
class Board {
 public:
  static constexpr int max_extent = 9;
  static constexpr std::size_t max_lines = 256;

  Board() = default;
  // Each line is written as its points in order: "a1 b1 c1". Throws RulesError.
  explicit Board(const std::vector<std::string>& lines);

  int size() const { return static_cast<int>(cells_.size()); }
  int width() const { return width_; }
  int height() const { return height_; }
  Bitboard all() const { return all_; }
  const std::vector<Line>& lines() const { return lines_; }
  Bitboard adjacent(Point point) const { return adjacent_[point]; }

  Cell cell(Point point) const { return cells_[point]; }
  std::optional<Point> at(Cell cell) const;

  std::string name(Point point) const;
  std::string name(const Line& line) const;
  std::vector<std::string> names(Bitboard points) const;
  // These two ignore letter case and throw RulesError for what is no point of this board.
  Point point(std::string_view name) const;
  Line line(std::string_view names) const;

 private:
  std::vector<Cell> cells_;
  std::vector<Line> lines_;
  std::array<Bitboard, max_points> adjacent_{};
  std::array<std::array<std::optional<Point>, max_extent>, max_extent> grid_{};
  Bitboard all_ = 0;
  int width_ = 0;
  int height_ = 0;
};

Bitboard points_of(const Line& line);

}  // namespace tiaojia
