#pragma once

#include <vector>

#include "engine/solver/colouring_sets.hpp"

namespace tiaojia {

// A pattern as the two points that it needs besides the arrival.
struct PlacedPattern {
  PlacedPattern() = default;
  PlacedPattern(Point at, const Pattern& pattern)
      : arrival(at),
        victim(lowest(pattern.victims)),
        other(highest(pattern.helper == 0 ? pattern.victims : pattern.helper)),
        carry(pattern.helper == 0 ? 1 : 0) {}

  Point arrival = 0;
  Point victim = 0;
  Point other = 0;         // the helper, or a carry's second victim
  std::uint8_t carry = 0;  // 1 or 0, to count with
};

// What an occupancy allows one more piece, whatever the colours: a row of words that holds each
// point's slides, and then a bit for each pattern that fits. Either is allowed if every byte of the
// occupancy allows it, so the row is the intersection of one for each byte.
class MoveTable {
 public:
  MoveTable(const Variant& variant, const Layout& layout);

  std::size_t row_words() const { return row_words_; }
  std::size_t patterns() const { return patterns_.size(); }

  // The arrivals whose patterns, played one after another, may not do what they do at once.
  Bitboard entangled() const { return entangled_; }

  void look_up(Occupancy occupancy, Bitboard points, Word* row) const {
    using Words [[gnu::vector_size(64), gnu::may_alias]] = Word;
    const std::size_t words = row_words_;
    const std::size_t rows = table_.size();
    for (std::size_t word = 0; word < words; word += 8) {
      const Word* column = table_.data() + word;
      Words allowed = ~Words{};
      for (std::size_t first = 0; first < rows; first += 256) {
        allowed &= *reinterpret_cast<const Words*>(
            column + (first + (occupancy >> first / 32 & 0xFF)) * words);
      }
      *reinterpret_cast<Words*>(row + word) = allowed;
    }
    for (const Point from : PointsOf(forks_)) row[from] = slides_.reach(from, points) & ~points;
  }

  // Writes a row's patterns, by arrival and then carries first, and returns the end.
  PlacedPattern* list_patterns(const Word* row, PlacedPattern* found) const {
    const PlacedPattern* patterns = patterns_.data();
    for (std::size_t first = 0, end = patterns_.size(); first < end; first += 64) {
      for (const Point index : PointsOf(row[points_ + first / 64])) {
        *found++ = patterns[first + index];
      }
    }
    return found;
  }

 private:
  const SlideTable& slides_;
  // The points with two ways to another, of which each byte might block a different one.
  Bitboard forks_;
  Bitboard entangled_;
  std::size_t points_;
  std::vector<PlacedPattern> patterns_;
  std::size_t row_words_;
  SetArray table_;  // by byte and value
};

}  // namespace tiaojia
