#include "engine/rules/symmetry.hpp"

#include <algorithm>
#include <optional>
#include <set>

namespace tiaojia {
namespace {

// The three bits of `kind` flip the files, flip the ranks and exchange the two.
std::optional<Symmetry> map_points(const Board& board, int kind) {
  Cell corner = board.cell(0);
  for (const Point point : PointsOf(board.all())) {
    corner.file = std::min(corner.file, board.cell(point).file);
  }
  Symmetry symmetry;
  for (const Point point : PointsOf(board.all())) {
    const Cell cell = board.cell(point);
    int across = (kind & 1) != 0 ? board.width() - 1 - cell.file : cell.file - corner.file;
    int up = (kind & 2) != 0 ? board.height() - 1 - cell.rank : cell.rank - corner.rank;
    if ((kind & 4) != 0) std::swap(across, up);
    const auto image = board.at({corner.file + across, corner.rank + up});
    if (!image) return {};
    symmetry.image[point] = *image;
  }
  return symmetry;
}

std::set<Line> mapped_lines(const Board& board, const Symmetry& symmetry) {
  std::set<Line> lines;
  for (Line line : board.lines()) {
    for (Point& point : line) point = symmetry.image[point];
    if (line.back() < line.front()) std::ranges::reverse(line);
    lines.insert(line);
  }
  return lines;
}

}  // namespace

std::vector<Symmetry> find_symmetries(const Board& board, const Switches& switches) {
  std::vector<Symmetry> found{*map_points(board, 0)};
  const std::set<Line> lines = mapped_lines(board, found.front());
  const std::array marked{switches.traps, switches.leap_from, switches.leap_line, switches.guarded};
  for (int kind = 1; kind < 8; ++kind) {
    const auto symmetry = map_points(board, kind);
    if (!symmetry || mapped_lines(board, *symmetry) != lines) continue;
    const auto kept = [&](Bitboard points) { return (*symmetry)(points) == points; };
    // On a board of one rank, flipping the ranks is the identity again.
    const auto same = [&](const Symmetry& known) { return known.image == symmetry->image; };
    if (std::ranges::all_of(marked, kept) && std::ranges::none_of(found, same)) {
      found.push_back(*symmetry);
    }
  }
  return found;
}

}  // namespace tiaojia
