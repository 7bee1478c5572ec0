#include "engine/solver/move_table.hpp"

#include <algorithm>

namespace tiaojia {
namespace {

// A carry and a flank can share a victim. If the flank were applied first, it would convert that
// victim and the carry would no longer match.
std::vector<Pattern> carries_first(const Variant& variant, Point arrival) {
  std::vector<Pattern> patterns = variant.patterns.at(arrival);
  std::ranges::stable_partition(patterns, [](const Pattern& one) { return one.helper == 0; });
  return patterns;
}

bool disturbs(const Switches& rules, const Pattern& earlier, const Pattern& later) {
  const bool makes_helper = (earlier.victims & later.helper) != 0;
  const bool takes_part =
      (later.victims & earlier.victims) != 0 && (later.victims & ~earlier.victims) != 0;
  const bool may_leave_two = !rules.carry_last_two && later.helper == 0;
  return makes_helper || takes_part || may_leave_two;
}

Bitboard entangled_arrivals(const Variant& variant) {
  if (variant.switches.chain) return variant.board.all();
  Bitboard found = 0;
  for (const Point arrival : PointsOf(variant.board.all())) {
    const std::vector<Pattern> patterns = carries_first(variant, arrival);
    for (std::size_t later = 0; later < patterns.size(); ++later) {
      for (std::size_t earlier = 0; earlier < later; ++earlier) {
        if (disturbs(variant.switches, patterns[earlier], patterns[later])) found |= bit(arrival);
      }
    }
  }
  return found;
}

std::vector<PlacedPattern> all_patterns(const Variant& variant) {
  std::vector<PlacedPattern> patterns;
  for (const Point arrival : PointsOf(variant.board.all())) {
    for (const Pattern& pattern : carries_first(variant, arrival)) {
      patterns.emplace_back(arrival, pattern);
    }
  }
  return patterns;
}

Bitboard points_on_lines_that_meet_twice(const Board& board) {
  Bitboard found = 0;
  for (const Line& first : board.lines()) {
    for (const Line& second : board.lines()) {
      const Bitboard shared = points_of(first) & points_of(second);
      if (&first != &second && count(shared) > 1) found |= shared;
    }
  }
  return found;
}

}  // namespace

MoveTable::MoveTable(const Variant& variant, const Layout& layout)
    : slides_(variant.slides),
      forks_(points_on_lines_that_meet_twice(variant.board)),
      entangled_(entangled_arrivals(variant)),
      points_(layout.points()),
      patterns_(all_patterns(variant)),
      row_words_((points_ + (patterns_.size() + 63) / 64 + 7) / 8 * 8),
      table_((points_ + 7) / 8 * 256, row_words_) {
  const Bitboard all = variant.board.all();
  std::vector<Pattern> patterns;
  for (const Point arrival : PointsOf(all)) {
    std::ranges::copy(carries_first(variant, arrival), std::back_inserter(patterns));
  }
  for (std::size_t index = 0; index < table_.size(); ++index) {
    const std::size_t shift = index / 256 * 8;
    const Bitboard byte = layout.points_of(Occupancy{0xFF} << shift & all);
    const Bitboard occupied = layout.points_of(index % 256 << shift & all);
    Word* row = table_.data() + index * row_words_;
    for (const Point point : PointsOf(all)) {
      row[point] = variant.slides.reach(point, occupied) & ~occupied;
    }
    for (std::size_t number = 0; number < patterns.size(); ++number) {
      const Bitboard needed = patterns[number].helper | patterns[number].victims;
      const Bitboard empty = patterns[number].tails | bit(patterns_[number].arrival);
      const bool fits = (occupied & (needed | empty)) == (needed & byte);
      row[points_ + number / 64] |= Word{fits} << number % 64;
    }
  }
}

}  // namespace tiaojia
