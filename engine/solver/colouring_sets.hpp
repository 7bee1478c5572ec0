#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "engine/solver/bits.hpp"
#include "engine/solver/layout.hpp"

namespace tiaojia {

// Exchanges of two pieces' places in an occupancy's order, the lower first.
using Swaps = std::vector<std::pair<int, int>>;

// The swaps that put the pieces of `occupancy` into the order of their images.
inline void find_swaps(const Layout& layout, Occupancy occupancy, int symmetry, Occupancy image,
                       Swaps& swaps) {
  std::array<int, max_points> goal;
  int pieces = 0;
  for (const Point number : PointsOf(occupancy)) {
    goal[pieces++] = count(image & (layout.images(layout.point(number))[symmetry] - 1));
  }
  swaps.clear();
  for (int place = 0; place < pieces; ++place) {
    while (goal[place] != place) {
      swaps.emplace_back(place, goal[place]);
      std::swap(goal[place], goal[goal[place]]);
    }
  }
}

// Works on sets of one occupancy's colourings, a bit for each, so that one instruction handles
// many positions. A piece is one binary digit of a bit's index. A FixedWords of 0 means any size.
template <std::size_t FixedWords>
class ColouringSets {
 public:
  explicit ColouringSets(std::size_t words) : words_(words) {}

  std::size_t words() const { return FixedWords != 0 ? FixedWords : words_; }

  static bool has(const Word* set, Colouring colouring) {
    return contains(set[colouring / 64], static_cast<int>(colouring % 64));
  }
  static void flip(Word* set, Colouring colouring) {
    set[colouring / 64] ^= bit(static_cast<int>(colouring % 64));
  }
  static void add(Word* set, Colouring colouring, bool wanted = true) {
    set[colouring / 64] |= Word{wanted} << (colouring % 64);
  }

  void fill(Word* set, Word value) const {
    for (std::size_t i = 0; i < words(); ++i) set[i] = value;
  }
  void copy(Word* __restrict set, const Word* other) const {
    for (std::size_t i = 0; i < words(); ++i) set[i] = other[i];
  }
  void unite(Word* __restrict set, const Word* other) const {
    for (std::size_t i = 0; i < words(); ++i) set[i] |= other[i];
  }
  void unite_within(Word* __restrict set, const Word* other, const Word* mask) const {
    for (std::size_t i = 0; i < words(); ++i) set[i] |= other[i] & mask[i];
  }
  void intersect(Word* __restrict set, const Word* other) const {
    for (std::size_t i = 0; i < words(); ++i) set[i] &= other[i];
  }
  void subtract(Word* __restrict set, const Word* other) const {
    for (std::size_t i = 0; i < words(); ++i) set[i] &= ~other[i];
  }
  bool any(const Word* set) const {
    Word seen = 0;
    for (std::size_t i = 0; i < words(); ++i) seen |= set[i];
    return seen != 0;
  }

  // From a set with one piece more: the half in which that piece has the colour, xor `invert`.
  void extract(Word* __restrict set, const Word* whole, int piece, int colour, Word invert) const {
    if (piece < index_digits) {
      const int shift = colour << piece;
      for (std::size_t i = 0; i < words(); ++i) {
        set[i] = invert ^ (gather_half(whole[2 * i] >> shift, piece) |
                           gather_half(whole[2 * i + 1] >> shift, piece) << 32);
      }
    } else {
      for (std::size_t i = 0; i < words(); ++i) set[i] = invert ^ whole[widen(i, piece, colour)];
    }
  }

  // Adds the set to that half.
  void deposit(const Word* set, Word* __restrict whole, int piece, int colour) const {
    if (piece < index_digits) {
      const int shift = colour << piece;
      for (std::size_t i = 0; i < words(); ++i) {
        whole[2 * i] |= scatter_half(static_cast<std::uint32_t>(set[i]), piece) << shift;
        whole[2 * i + 1] |= scatter_half(static_cast<std::uint32_t>(set[i] >> 32), piece) << shift;
      }
    } else {
      for (std::size_t i = 0; i < words(); ++i) whole[widen(i, piece, colour)] |= set[i];
    }
  }

  // Afterwards a colouring is in the set if it was with the piece given that colour.
  void recolour(Word* set, int piece, int colour) const {
    if (piece < index_digits) {
      const int distance = 1 << piece;
      for (std::size_t i = 0; i < words(); ++i) {
        const Word kept = (set[i] >> (colour * distance)) & where_digit_is_zero[piece];
        set[i] = kept | kept << distance;
      }
    } else {
      for (std::size_t i = 0; i < words() / 2; ++i) {
        set[widen(i, piece, 1 - colour)] = set[widen(i, piece, colour)];
      }
    }
  }

  void swap(Word* set, int low, int high) const {
    if (high < index_digits) {
      const int distance = (1 << high) - (1 << low);
      const Word movers = ~where_digit_is_zero[low] & where_digit_is_zero[high];
      for (std::size_t i = 0; i < words(); ++i) {
        const Word difference = (set[i] ^ (set[i] >> distance)) & movers;
        set[i] ^= difference ^ (difference << distance);
      }
    } else if (low < index_digits) {
      for (std::size_t i = 0; i < words() / 2; ++i) {
        Word& first = set[widen(i, high, 0)];
        Word& second = set[widen(i, high, 1)];
        const Word difference = ((first >> (1 << low)) ^ second) & where_digit_is_zero[low];
        first ^= difference << (1 << low);
        second ^= difference;
      }
    } else {
      for (std::size_t i = 0; i < words() / 4; ++i) {
        std::swap(set[widen(widen(i, low, 1), high, 0)], set[widen(widen(i, low, 0), high, 1)]);
      }
    }
  }

 private:
  // A word's index, with the piece's digit put in.
  static std::size_t widen(std::size_t index, int piece, int colour) {
    const std::size_t digit = std::size_t{1} << (piece - index_digits);
    return index + (index & -digit) + digit * colour;
  }

  std::size_t words_;
};

}  // namespace tiaojia
