#include "engine/rules/board.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "engine/rules/error.hpp"
#include "engine/support/text.hpp"

namespace tiaojia {
namespace {

Cell parse_cell(std::string_view name) {
  const std::string text = lower_case(name);
  if (text.size() != 2 || text[0] < 'a' || text[0] > 'i' || text[1] < '1' || text[1] > '9') {
    throw RulesError(fmt::format("{} is not a point from a1 to i9", excerpt(name)));
  }
  return {text[0] - 'a', text[1] - '1'};
}

}  // namespace

Board::Board(const std::vector<std::string>& lines) {
  if (lines.empty() || lines.size() > max_lines) {
    throw RulesError(fmt::format("a board has 1 to {} lines, not {}", max_lines, lines.size()));
  }
  std::set<std::pair<int, int>> ranks_and_files;
  for (const std::string& text : lines) {
    for (const std::string_view word : split_blanks(text)) {
      const Cell cell = parse_cell(word);
      ranks_and_files.emplace(cell.rank, cell.file);
    }
  }
  if (ranks_and_files.size() > max_points) {
    throw RulesError(
        fmt::format("a board has at most {} points, not {}", max_points, ranks_and_files.size()));
  }
  for (const auto& [rank, file] : ranks_and_files) {
    grid_[rank][file] = static_cast<Point>(size());
    all_ |= bit(size());
    cells_.push_back({file, rank});
    width_ = std::max(width_, file + 1);
    height_ = rank + 1;
  }
  for (const std::string& text : lines) {
    const Line& points = lines_.emplace_back(line(text));
    if (points.size() < 2) {
      throw RulesError(fmt::format("the line {} needs at least two points", excerpt(text)));
    }
    for (std::size_t i = 1; i < points.size(); ++i) {
      adjacent_[points[i - 1]] |= bit(points[i]);
      adjacent_[points[i]] |= bit(points[i - 1]);
    }
  }
}

std::optional<Point> Board::at(Cell cell) const {
  if (cell.file < 0 || cell.file >= width_ || cell.rank < 0 || cell.rank >= height_) return {};
  return grid_[cell.rank][cell.file];
}

std::string Board::name(Point point) const {
  return {static_cast<char>('a' + cells_[point].file), static_cast<char>('1' + cells_[point].rank)};
}

std::string Board::name(const Line& line) const {
  std::string text;
  for (const Point point : line) text += (text.empty() ? "" : " ") + name(point);
  return text;
}

std::vector<std::string> Board::names(Bitboard points) const {
  std::vector<std::string> result;
  for (const Point point : PointsOf(points)) result.push_back(name(point));
  return result;
}

Point Board::point(std::string_view name) const {
  if (const auto found = at(parse_cell(name))) return *found;
  throw RulesError(fmt::format("{} is not a point of this board", lower_case(name)));
}

Line Board::line(std::string_view names) const {
  Line result;
  for (const std::string_view word : split_blanks(names)) {
    const Point next = point(word);
    if (contains(points_of(result), next)) {
      throw RulesError(fmt::format("{} stands twice in {}", name(next), excerpt(names)));
    }
    result.push_back(next);
  }
  return result;
}

Bitboard points_of(const Line& line) {
  Bitboard points = 0;
  for (const Point point : line) points |= bit(point);
  return points;
}

}  // namespace tiaojia
