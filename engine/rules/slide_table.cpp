#include "engine/rules/slide_table.hpp"

#include <algorithm>

#include "engine/support/random.hpp"

namespace tiaojia {
namespace {

constexpr int max_blockers = 10;
// Widening a table early keeps loading a variant to about a millisecond.
constexpr int tries_per_width = 200;

std::vector<Line> rays_from(const Board& board, Point from, bool slide) {
  std::vector<Line> rays;
  for (const Line& line : board.lines()) {
    const int length = static_cast<int>(line.size());
    const int place = static_cast<int>(std::ranges::find(line, from) - line.begin());
    if (place == length) continue;
    for (const int step : {1, -1}) {
      Line ray;
      for (int i = place + step; i >= 0 && i < length && (slide || ray.empty()); i += step) {
        ray.push_back(line[i]);
      }
      if (!ray.empty()) rays.push_back(std::move(ray));
    }
  }
  return rays;
}

}  // namespace

SlideTable::SlideTable(const Board& board, bool slide) {
  for (const Point from : PointsOf(board.all())) {
    Entry& entry = entries_[from];
    std::vector<Line> tabulated;
    for (const Line& ray : rays_from(board, from, slide)) {
      const Bitboard blockers = entry.blockers | (points_of(ray) & ~bit(ray.back()));
      const bool fits = count(blockers) <= max_blockers;
      (fits ? tabulated : long_rays_[from]).push_back(ray);
      if (fits) entry.blockers = blockers;
    }
    entry.has_long_rays = !long_rays_[from].empty();
    tabulate(entry, tabulated);
  }
}

Bitboard SlideTable::walk(const std::vector<Line>& rays, Bitboard occupied) {
  Bitboard reached = 0;
  for (const Line& ray : rays) {
    for (const Point point : ray) {
      reached |= bit(point);
      if (contains(occupied, point)) break;
    }
  }
  return reached;
}

void SlideTable::tabulate(Entry& entry, const std::vector<Line>& rays) {
  std::vector<std::pair<Bitboard, Bitboard>> cases;
  Bitboard occupied = 0;
  do {
    cases.emplace_back(occupied, walk(rays, occupied));
    occupied = (occupied - entry.blockers) & entry.blockers;
  } while (occupied != 0);

  Random random(entry.blockers);
  std::vector<Bitboard> slots;
  std::vector<int> filled_by;
  for (int attempt = 0;; ++attempt) {
    const int width = std::max(1, count(entry.blockers)) + attempt / tries_per_width;
    slots.resize(std::size_t{1} << width);
    filled_by.resize(slots.size(), -1);
    entry.shift = static_cast<std::uint8_t>(64 - width);
    // Sparse factors move the blockers' bits to the top with few carries.
    entry.factor = random.next();
    entry.factor &= random.next();
    if (attempt % 2 == 0) entry.factor &= random.next();
    const auto place = [&](const std::pair<Bitboard, Bitboard>& one) {
      const std::size_t slot = (one.first * entry.factor) >> entry.shift;
      if (filled_by[slot] == attempt) return slots[slot] == one.second;
      filled_by[slot] = attempt;
      slots[slot] = one.second;
      return true;
    };
    if (std::ranges::all_of(cases, place)) break;
  }
  entry.offset = static_cast<std::uint32_t>(reaches_.size());
  reaches_.insert(reaches_.end(), slots.begin(), slots.end());
}

}  // namespace tiaojia
