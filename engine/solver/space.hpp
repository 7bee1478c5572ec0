#pragma once

#include "engine/rules/value.hpp"
#include "engine/solver/bits.hpp"
#include "engine/solver/occupancy_index.hpp"
#include "engine/support/large_array.hpp"

namespace tiaojia {

// The stored positions of a variant with so many pieces. A slot is one occupancy.
struct Space {
  Space(const VariantPtr& of, int piece_count)
      : variant(of), pieces(piece_count), layout(*of), index(layout, pieces) {}

  std::size_t colourings() const { return std::size_t{1} << pieces; }
  std::size_t entries() const { return index.size() << pieces; }
  // At least two, so that a slot always has halves.
  std::size_t words_per_slot() const { return std::max<std::size_t>(colourings() / 64, 2); }

  std::size_t entry_of(const Position& position) const {
    const Place place = layout.place_of(position);
    return index.slot_of(place.occupancy) << pieces | place.colouring;
  }
  Position position_at(std::size_t entry) const {
    return layout.position_at({index[entry >> pieces], entry & (colourings() - 1)});
  }
  // An entry's bit in the plane of wins or of losses, and also the reverse.
  std::size_t index_in_plane(std::size_t entry, Verdict verdict) const {
    return verdict == Verdict::loss ? entry ^ (colourings() - 1) : entry;
  }

  VariantPtr variant;
  int pieces;
  Layout layout;
  OccupancyIndex index;
};

// A set of a space's positions, a bit for each.
class Plane {
 public:
  explicit Plane(const Space& space)
      : words_(space.words_per_slot()), bits_(space.index.size() * words_) {}

  Word* operator[](std::size_t slot) const { return &bits_[slot * words_]; }

 private:
  std::size_t words_;
  LargeArray<Word> bits_;
};

// What is known before a ply. The losses have their colourings reversed, so that a digit means the
// same side before and after a move.
struct KnownPlanes {
  const Plane& wins;
  const Plane& losses;
};

}  // namespace tiaojia
