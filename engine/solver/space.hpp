#pragma once

#include "engine/rules/value.hpp"
#include "engine/solver/bits.hpp"
#include "engine/solver/occupancy_index.hpp"
#include "engine/support/large_array.hpp"

// How the solver numbers positions. A position is split into which points are occupied and who owns
// each piece. With n pieces, one set of occupied points has 2^n positions. They are stored next to
// each other, so the solver can treat them as one bit set.
//
// The terms used throughout this folder:
// - occupancy: a set of occupied points, whoever owns the pieces.
// - colouring: an n-bit number with one binary digit per piece, 1 for the side to move.
// - reversed colouring: the same number with every digit flipped.
// - image: an occupancy or a position after one of the board's symmetries is applied.
// - slot: the 2^n positions of one stored occupancy, or the index of that occupancy.
// - entry: the index of one position, which is slot * 2^n + colouring.
// - plane: an array with one bit per entry.
// - standing pieces: the n - 1 pieces that do not move during a move.
//
// The algorithm itself starts in retrograde.cpp.

namespace tiaojia {

// The stored positions of a variant with a given number of pieces.
struct Space {
  Space(const VariantPtr& of, int piece_count)
      : variant(of), pieces(piece_count), layout(*of), index(layout, pieces) {}

  std::size_t colourings() const { return std::size_t{1} << pieces; }
  std::size_t entries() const { return index.size() << pieces; }
  // At least two, so that a slot can always be split into two halves of whole words.
  std::size_t words_per_slot() const { return std::max<std::size_t>(colourings() / 64, 2); }

  std::size_t entry_of(const Position& position) const {
    const Place place = layout.place_of(position);
    return index.slot_of(place.occupancy) << pieces | place.colouring;
  }
  Position position_at(std::size_t entry) const {
    return layout.position_at({index[entry >> pieces], entry & (colourings() - 1)});
  }
  // Converts an entry to its bit in the plane of wins or losses. It also converts back.
  std::size_t index_in_plane(std::size_t entry, Verdict verdict) const {
    return verdict == Verdict::loss ? entry ^ (colourings() - 1) : entry;
  }

  VariantPtr variant;
  int pieces;
  Layout layout;
  OccupancyIndex index;
};

// A set of positions, with one bit per position.
class Plane {
 public:
  explicit Plane(const Space& space)
      : words_(space.words_per_slot()), bits_(space.index.size() * words_) {}

  Word* operator[](std::size_t slot) const { return &bits_[slot * words_]; }

 private:
  std::size_t words_;
  LargeArray<Word> bits_;
};

// The wins and losses known before a ply. The side to move changes with each move, so losses are
// stored with reversed colourings. A digit then means the same player before and after a move.
struct KnownPlanes {
  const Plane& wins;
  const Plane& losses;
};

}  // namespace tiaojia
