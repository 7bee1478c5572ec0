#pragma once

#include <vector>

#include "engine/solver/colouring_sets.hpp"

// Finds the slides and capture patterns that an occupancy allows for one more piece, ignoring
// colours. The answer is a row of words: one bitboard of slides per point, then one bit per
// pattern.
//
// A slide or a pattern requires certain points to be empty or occupied, and each byte of the
// occupancy can be checked separately. So a row is precomputed for every value of every byte. A
// lookup is the AND of one row per byte.

namespace tiaojia {

// A capture pattern, given as its arrival point and the two pieces that it involves.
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
  std::uint8_t carry = 0;  // 1 or 0, so that it can be used in arithmetic
};

// The precomputed rows for one variant.
class MoveTable {
 public:
  MoveTable(const Variant& variant, const Layout& layout);

  std::size_t row_words() const { return row_words_; }
  std::size_t patterns() const { return patterns_.size(); }

  // The arrival points whose patterns can affect each other. Applying those patterns one at a time
  // could give a different result from applying them at once.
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

  // Writes a row's patterns to `found`, sorted by arrival point with carries first. Returns the end
  // of the list.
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
  // Points with two routes to the same point. Different bytes could block different routes, which
  // the AND would miss, so their slides are computed directly.
  Bitboard forks_;
  Bitboard entangled_;
  std::size_t points_;
  std::vector<PlacedPattern> patterns_;
  std::size_t row_words_;
  SetArray table_;  // by byte and value
};

}  // namespace tiaojia
