#pragma once

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

#include "engine/solver/bits.hpp"
#include "engine/solver/layout.hpp"

// Bit sets over the colourings of one occupancy, so that one instruction handles many positions.
// Bit c of a set stands for colouring c, and each piece is one binary digit of c. The lowest six
// digits select a bit within a word, and the higher digits select the word.
//
// Changing the pieces therefore permutes the bits of a set. Converting a piece flips a digit
// (recolour). Reordering two pieces exchanges two digits (swap). Lifting the moving piece off the
// board drops a digit (extract), and putting it down inserts one (deposit). A "whole" set covers
// all n pieces. The other sets cover the n - 1 standing pieces and are half as large.
namespace tiaojia {

inline bool has_colouring(const Word* set, Colouring colouring) {
  return contains(set[colouring / 64], static_cast<int>(colouring % 64));
}
inline void add_colouring(Word* set, Colouring colouring, bool wanted = true) {
  set[colouring / 64] |= Word{wanted} << (colouring % 64);
}

// An array of equally sized sets, initially empty. The array is aligned to a cache line.
class SetArray {
 public:
  SetArray(std::size_t sets, std::size_t words) : words_(words) { resize(sets); }

  std::size_t size() const { return size_; }
  void resize(std::size_t sets) {
    size_ = sets;
    lines_.resize((sets * words_ + line_words - 1) / line_words);
  }
  Word* data() { return reinterpret_cast<Word*>(lines_.data()); }
  const Word* data() const { return reinterpret_cast<const Word*>(lines_.data()); }

 private:
  static constexpr std::size_t line_words = 8;
  struct alignas(line_words * sizeof(Word)) CacheLine {
    std::array<Word, line_words> words{};
  };

  std::size_t words_;
  std::size_t size_ = 0;
  std::vector<CacheLine> lines_;
};

// A set used as a local variable. If its size is fixed, the compiler can keep it in registers.
// Otherwise it uses the memory passed to the constructor.
template <std::size_t FixedWords>
class LocalSet {
 public:
  static constexpr bool fixed = FixedWords != 0;

  explicit LocalSet(Word* otherwise) : otherwise_(otherwise) {}
  operator Word*() { return fixed ? words_.data() : otherwise_; }

 private:
  alignas(64) std::array<Word, FixedWords> words_;
  Word* otherwise_;
};

// A symmetry changes the order of an occupancy's pieces. This class lists the swaps that produce
// the new order. Each swap gives the lower index first.
class Swaps {
 public:
  void find(const Layout& layout, Occupancy occupancy, int symmetry) {
    if (layout.symmetries() == 2) return find_mirrored(layout.mirrored_pairs(), occupancy);
    Occupancy image = 0;
    for (const Point number : PointsOf(occupancy)) {
      image |= layout.images_of_number(number)[symmetry];
    }
    std::array<std::uint8_t, max_points> goal;    // each piece's index in the image
    std::array<std::uint8_t, max_points> source;  // the inverse of `goal`
    int pieces = 0;
    for (const Point number : PointsOf(occupancy)) {
      goal[pieces] = count(image & (layout.images_of_number(number)[symmetry] - 1));
      source[goal[pieces]] = pieces;
      ++pieces;
    }
    int size = 0;
    for (int place = 0; place + 1 < pieces; ++place) {
      const std::uint8_t other = source[place];
      swaps_[size] = {place, other};
      size += other != place ? 1 : 0;
      goal[other] = goal[place];
      source[goal[place]] = other;
    }
    size_ = size;
  }
  auto all() const { return std::span(swaps_).first(size_); }

 private:
  void find_mirrored(Occupancy pairs, Occupancy occupancy) {
    size_ = 0;
    for (const Point number : PointsOf(pairs & occupancy & occupancy >> 1)) {
      const int place = count(occupancy & (bit(number) - 1));
      swaps_[size_++] = {place, place + 1};
    }
  }

  std::array<std::pair<std::uint8_t, std::uint8_t>, max_points> swaps_;
  int size_ = 0;
};

// The operations on sets, a word at a time. A FixedWords of 0 means any size.
template <std::size_t FixedWords, typename Halves = ShiftedHalves>
class ColouringSets {
 public:
  using Local = LocalSet<FixedWords>;

  // `colour` is the mover's digit. Converted pieces get it, and the moving piece has it.
  ColouringSets(std::size_t words, int colour) : words_(words), colour_(colour) {}

  std::size_t words() const { return FixedWords != 0 ? FixedWords : words_; }
  std::size_t whole_words() const { return 2 * words(); }

  void copy(Word* __restrict set, const Word* other) const {
    for (std::size_t i = 0; i < words(); ++i) set[i] = other[i];
  }
  void unite_within(Word* __restrict set, const Word* other, const Word* mask) const {
    for (std::size_t i = 0; i < words(); ++i) set[i] |= other[i] & mask[i];
  }
  // Sets `set` to the union of the chosen sets. `sets` holds 65 sets, and the last must be empty.
  void unite_chosen(Word* __restrict set, const Word* sets, Bitboard chosen) const {
    for (std::size_t i = 0; i < words(); ++i) set[i] = 0;
    for (const Point number : PointsOf(chosen)) {
      for (std::size_t i = 0; i < words(); ++i) set[i] |= sets[number * words() + i];
    }
  }
  void intersect(Word* __restrict set, const Word* first, const Word* second,
                 const Word* third) const {
    for (std::size_t i = 0; i < words(); ++i) set[i] = first[i] & second[i] & third[i];
  }
  // Moves the colourings within `mask` from `rest` to `part`. Returns whether there were any.
  bool split_off(Word* __restrict part, Word* __restrict rest, const Word* mask) const {
    Word seen = 0;
    for (std::size_t i = 0; i < words(); ++i) {
      part[i] = rest[i] & mask[i];
      rest[i] &= ~mask[i];
      seen |= part[i];
    }
    return seen != 0;
  }
  void subtract(Word* __restrict set, const Word* other) const {
    for (std::size_t i = 0; i < words(); ++i) set[i] &= ~other[i];
  }
  // set = mask ? within : without, bit by bit. `set` may alias `without`.
  void choose(Word* set, const Word* __restrict mask, const Word* __restrict within,
              const Word* without) const {
    Local chosen(set);
    for (std::size_t i = 0; i < words(); ++i) {
      chosen[i] = without[i] ^ ((without[i] ^ within[i]) & mask[i]);
    }
    if (Local::fixed) copy(set, chosen);
  }

  // For each colouring, looks up in `other` the colouring that results from converting `pieces`.
  // The result is meaningless where one of `pieces` already belongs to the mover.
  void recolour(Word* __restrict set, const Word* other, Colouring pieces) const {
    const int shift = static_cast<int>(pieces % 64);
    for (std::size_t i = 0; i < words(); ++i) {
      set[i] = std::rotr(other[i ^ (pieces / 64)], colour_ == 1 ? shift : -shift);
    }
  }

  // Copies the half of `whole` in which `piece` belongs to the mover, xored with `invert`.
  void extract(Word* __restrict set, const Word* whole, int piece, Word invert) const {
    if (piece < index_digits) {
      const int shift = colour_ << piece;
      for (std::size_t i = 0; i < words(); ++i) {
        set[i] = invert ^ (Halves::gather(whole[2 * i] >> shift, piece) |
                           Halves::gather(whole[2 * i + 1] >> shift, piece) << 32);
      }
    } else {
      for_each_word(piece, [&](std::size_t i, std::size_t wide) { set[i] = invert ^ whole[wide]; });
    }
  }

  // The inverse of extract: ORs `set` into that half of `whole`.
  void deposit(const Word* set, Word* __restrict whole, int piece) const {
    if (piece < index_digits) {
      const int shift = colour_ << piece;
      for (std::size_t i = 0; i < words(); ++i) {
        whole[2 * i] |= Halves::scatter(static_cast<std::uint32_t>(set[i]), piece) << shift;
        whole[2 * i + 1] |= Halves::scatter(static_cast<std::uint32_t>(set[i] >> 32), piece)
                            << shift;
      }
    } else {
      for_each_word(piece, [&](std::size_t i, std::size_t wide) { whole[wide] |= set[i]; });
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
  // Calls visit(index, index in the whole set). Runs of a fixed length let the compiler vectorise
  // without gather instructions.
  template <typename Visit>
  void for_each_word(int piece, Visit visit) const {
    const std::size_t size = words();
    const int colour = colour_;
    const auto in_runs_of = [&](std::size_t run) {
      for (std::size_t first = 0; first < size; first += run) {
        const std::size_t wide = widen(first, piece, colour);
        for (std::size_t i = 0; i < run; ++i) visit(first + i, wide + i);
      }
    };
    if (piece >= index_digits + 2) return in_runs_of(4);
    if (piece == index_digits + 1) return in_runs_of(2);
    for (std::size_t i = 0; i < size; ++i) visit(i, 2 * i + colour);
  }

  // Inserts the piece's digit into a word index.
  static std::size_t widen(std::size_t index, int piece, int colour) {
    const std::size_t digit = std::size_t{1} << (piece - index_digits);
    return index + (index & -digit) + digit * colour;
  }

  std::size_t words_;
  int colour_;
};

}  // namespace tiaojia
