#include "engine/eval/encoder.hpp"

namespace tiaojia::network {
namespace {

constexpr int weaker_side_lean = 32;

int bucket_of(int own, int enemy, bool converts) {
  if (own == 1 || enemy == 1) return own == 1 ? 0 : buckets - 1;
  if (own == 2 || enemy == 2) return own == 2 ? 1 : buckets - 2;
  return buckets / 2 + std::clamp((own - enemy) / (converts ? 2 : 1), -2, 2);
}

// The longest first, in an order that does not depend on how the variant file lists its lines.
std::vector<Line> stretches_of_lines(const Board& board) {
  std::vector<Line> stretches;
  for (Line line : board.lines()) {
    if (line.size() < 3) continue;
    if (line.back() < line.front()) std::ranges::reverse(line);
    const auto size = std::min<std::ptrdiff_t>(std::ssize(line), most_window_points);
    // Neighbours share two points, so that any three in a row lie within one of them.
    for (std::ptrdiff_t first = 0; first + size < std::ssize(line); first += size - 2) {
      stretches.emplace_back(line.begin() + first, line.begin() + first + size);
    }
    stretches.emplace_back(line.end() - size, line.end());
  }
  std::ranges::sort(stretches, [](const Line& one, const Line& other) {
    return one.size() != other.size() ? one.size() > other.size()
                                      : std::ranges::lexicographical_compare(one, other);
  });
  return stretches;
}

// As many stretches as fit, and then the points that those leave out.
std::vector<Line> choose_windows(const Board& board) {
  std::vector<Line> windows;
  Bitboard left_out = board.all();
  for (const Line& stretch : stretches_of_lines(board)) {
    const Bitboard rest = left_out & ~points_of(stretch);
    const std::size_t for_rest = (count(rest) + most_window_points - 1) / most_window_points;
    if (windows.size() + 1 + for_rest > most_windows) continue;
    windows.push_back(stretch);
    left_out = rest;
  }
  std::size_t placed = 0;
  for (const Point point : PointsOf(left_out)) {
    if (placed++ % most_window_points == 0) windows.emplace_back();
    windows.back().push_back(point);
  }
  return windows;
}

}  // namespace

Encoder::Encoder(const Variant& variant) : windows_(choose_windows(variant.board)) {
  decltype(Inputs::active) firsts{};
  std::array<decltype(Inputs::active), max_points> place_values{};
  for (std::size_t window = 0; window < windows_.size(); ++window) {
    firsts[window] = inputs_;
    int fillings = 1;
    for (const Point point : windows_[window]) {
      place_values[point][window] += fillings;
      fillings *= 3;
    }
    inputs_ += fillings;
  }
  empty_board_ = std::bit_cast<Steps>(firsts);
  for (int i = 0; i < symmetries; ++i) {
    const Symmetry& symmetry = variant.symmetries[i % variant.symmetries.size()];
    for (const Point point : PointsOf(variant.board.all())) {
      const Cell cell = variant.board.cell(symmetry.image[point]);
      const int lean = (cell.file + 2 * cell.rank) * symmetries;
      leans_[2 * point][i] = lean;
      leans_[2 * point + 1][i] = lean * weaker_side_lean;
      const auto step = std::bit_cast<Steps>(place_values[symmetry.image[point]]);
      steps_[i][2 * point] = step;
      steps_[i][2 * point + 1] = {step.low * 2, step.high * 2};
    }
  }
  for (int own = 0; own <= max_points; ++own) {
    for (int enemy = 0; enemy <= max_points; ++enemy) {
      buckets_[own][enemy] = bucket_of(own, enemy, variant.switches.convert);
    }
  }
}

}  // namespace tiaojia::network
