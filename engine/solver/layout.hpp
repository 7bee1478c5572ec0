#pragma once

#include <array>
#include <utility>
#include <vector>

#include "engine/rules/variant.hpp"
#include "engine/solver/bits.hpp"

// Maps a position to where a table stores it. Symmetrical positions have the same value, so a table
// stores only one image of each occupancy: the smallest when read as a number. Lookup tables give
// all images of an occupancy, one byte of the bitboard at a time. The mover's pieces go through the
// same symmetry, and are then packed into the colouring.

namespace tiaojia {

// A set of occupied points in the numbering of a Layout.
using Occupancy = std::uint64_t;
// Bit i is set if the i-th piece of an occupancy, counted from its lowest bit, is the mover's.
using Colouring = std::uint64_t;

struct Place {
  Occupancy occupancy;
  Colouring colouring;
};

// Renumbers the board's points. Points that are images of each other get adjacent numbers, so that
// a symmetry reorders few pieces. Table files depend on this numbering.
class Layout {
 public:
  static constexpr int max_symmetries = 8;
  // One image per symmetry. If the board has fewer than eight, the identity fills the rest.
  using Images = std::array<Occupancy, max_symmetries>;

  explicit Layout(const Variant& variant);

  int points() const { return points_; }
  int symmetries() const { return symmetries_; }

  const Images& images_of_point(Point point) const { return by_byte_[point / 8][1 << point % 8]; }
  const Images& images_of_number(int number) const { return by_number_[number]; }
  Images images_of(Bitboard points) const {
    Images images{};
    for (const auto& table : by_byte_) {
      for (int i = 0; i < max_symmetries; ++i) images[i] |= table[points & 0xFF][i];
      points >>= 8;
    }
    return images;
  }
  static int least(const Images& images) {
    int best = 0;
    Occupancy lowest_image = images[0];
    for (int i = 1; i < max_symmetries; ++i) {
      best = images[i] < lowest_image ? i : best;
      lowest_image = std::min(lowest_image, images[i]);
    }
    return best;
  }

  // For a board with two symmetries: bit i is set if the mirror exchanges numbers i and i + 1.
  Occupancy mirrored_pairs() const { return mirrored_pairs_; }

  Point point(int number) const { return point_of_[number]; }
  Bitboard points_of(Occupancy occupancy) const;
  // How many of the symmetries leave the occupancy as it is.
  int self_symmetries(Occupancy occupancy) const;

  Place place_of(const Position& position) const {
    if (symmetries_ <= 2) return place_of_mirrored(position);
    const Images images = images_of(position.occupied());
    const int symmetry = least(images);
    Occupancy own = 0;
    Bitboard rest = position.own;
    for (const auto& table : by_byte_)
      own |= table[std::exchange(rest, rest >> 8) & 0xFF][symmetry];
    return {images[symmetry], gather_bits(own, images[symmetry])};
  }
  // The position has x to move. It is past the first ply, so no first-move ban applies.
  Position position_at(Place place) const;

 private:
  Place place_of_mirrored(const Position& position) const {
    std::array<Occupancy, 2> all{};
    std::array<Occupancy, 2> own{};
    int shift = 0;
    for (const auto& table : first_two_by_byte_) {
      for (int i = 0; i < 2; ++i) {
        all[i] |= table[position.occupied() >> shift & 0xFF][i];
        own[i] |= table[position.own >> shift & 0xFF][i];
      }
      shift += 8;
    }
    const int symmetry = all[1] < all[0] ? 1 : 0;
    return {all[symmetry], gather_bits(own[symmetry], all[symmetry])};
  }

  int points_;
  int symmetries_;
  std::vector<Point> point_of_;
  std::vector<std::array<Images, 256>> by_byte_;
  // A compact copy for boards with at most two symmetries, so that their tables fit in L1.
  std::vector<std::array<std::array<Occupancy, 2>, 256>> first_two_by_byte_;
  std::vector<Images> by_number_;
  Occupancy mirrored_pairs_ = 0;
};

}  // namespace tiaojia
