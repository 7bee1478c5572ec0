#pragma once

#include "engine/python/processor.hpp"
#include "engine/solver/layout.hpp"

namespace tiaojia::python {

// Layout::place_of for a board so small that an image and its symmetry's number fit in 32 bits.
// Then one vector holds all images, and the tables are half as large.
class NarrowLayout {
 public:
  static constexpr int most_points = 29;

  explicit NarrowLayout(const Layout& layout) {
    for (int part = 0; part < parts; ++part) {
      for (Bitboard byte = 0; byte < 256; ++byte) {
        const Layout::Images images = layout.images_of(byte << 8 * part);
        for (int symmetry = 0; symmetry < Layout::max_symmetries; ++symmetry) {
          by_byte_[part][byte][symmetry] = images[symmetry] << 3 | symmetry;
        }
      }
    }
  }

  Place place_of(const Position& position) const {
    const Bitboard occupied = position.occupied();
    std::uint32_t least = ~0U;
    for (int symmetry = 0; symmetry < Layout::max_symmetries; ++symmetry) {
      least = std::min(least, key(occupied, symmetry));
    }
    const Occupancy occupancy = least >> 3;
    return {occupancy, gather_tuned(key(position.own, least & 7) >> 3, occupancy)};
  }

 private:
  static constexpr int parts = 4;

  std::uint32_t key(Bitboard points, std::size_t symmetry) const {
    return by_byte_[0][points & 0xFF][symmetry] | by_byte_[1][points >> 8 & 0xFF][symmetry] |
           by_byte_[2][points >> 16 & 0xFF][symmetry] | by_byte_[3][points >> 24][symmetry];
  }

  using Keys = std::array<std::uint32_t, Layout::max_symmetries>;
  alignas(32) std::array<std::array<Keys, 256>, parts> by_byte_;
};

}  // namespace tiaojia::python
