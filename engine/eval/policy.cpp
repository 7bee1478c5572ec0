#include "engine/eval/policy.hpp"

namespace tiaojia::network {
namespace {

// Further moves share rows, which bounds the size of a file.
constexpr int most_move_rows = 512;

}  // namespace

PolicyRows::PolicyRows(const Variant& variant) {
  std::array<Bitboard, max_points> in_line{};
  for (const Line& line : variant.board.lines()) {
    for (const Point point : line) in_line[point] |= points_of(line) ^ bit(point);
  }
  constexpr int first_move_row = 1 + capture_sizes;
  int moves = 0;
  for (const Point from : PointsOf(variant.board.all())) {
    for (const Point to : PointsOf(in_line[from])) {
      rows_[from][to] = first_move_row + moves++ % most_move_rows;
    }
  }
  per_bucket_ = first_move_row + std::min(moves, most_move_rows);
  for (std::size_t turn = 0; turn < Encoder::symmetries; ++turn) {
    turns_.push_back(variant.symmetries[turn % variant.symmetries.size()]);
  }
}

}  // namespace tiaojia::network
