#pragma once

#include <atomic>
#include <vector>

#include "engine/solver/space.hpp"

// A sweep needs the slot of "these standing pieces plus one more" for every empty point. Regions
// avoid a full index lookup for each of them.
//
// The points are divided into lower ones (the low bits of an occupancy) and upper ones. Slots with
// the same upper pieces are contiguous, and form a region. A slot is then the region's first slot
// plus an offset, which a small table gives from the lower pieces.
//
// A sweep visits occupancies in order, so the upper pieces stay the same for a long run. Adding one
// piece reaches only a few regions. Finder looks them up once per run, and Lock locks them once per
// run against other threads.

namespace tiaojia {

// A piece added on an empty point, and where the resulting occupancy is stored.
struct Added {
  std::size_t word;  // the index of the slot's first word in a plane
  std::uint32_t point;
  std::uint16_t symmetry;
  std::uint16_t piece;  // its index among the stored occupancy's pieces
};

// The tables and locks that all threads share.
class Regions {
 public:
  explicit Regions(const Space& space);

  class Finder;
  class Lock;

 private:
  // The smallest allowed image of the lower pieces, and its offset within the region.
  struct Lower {
    std::uint16_t image;
    std::uint16_t offset : 13;
    std::uint16_t symmetry : 3;
  };

  // Calls visit(no_point, images) for the upper pieces alone. Then, for each empty upper point,
  // calls visit(number, images) with a piece added there.
  template <typename Visit>
  void for_each_reached(Occupancy upper, Visit visit) const;

  const Space& space_;
  int lower_points_ = 0;
  Occupancy lower_ = 0;
  std::vector<Lower> lowers_;  // indexed by the allowed symmetries, then by the lower pieces
  std::vector<std::atomic<bool>> locked_;
};

class Regions::Finder {
 public:
  explicit Finder(const Regions& regions)
      : regions_(regions),
        lower_(regions.lower_),
        slot_shift_(lowest(regions.space_.words_per_slot())) {}

  // Writes an Added for each empty point, in the layout's order. This is fast if the upper pieces
  // are the same as in the last call.
  void list_added(Occupancy standing, Added* added) {
    if ((standing & ~lower_) != upper_) enter(standing & ~lower_);
    const Layout& layout = regions_.space_.layout;
    const Occupancy pieces = standing & lower_;
    const int shift = slot_shift_;
    const Reached own = own_;
    for (const Point number : PointsOf(lower_ ^ pieces)) {
      const Lower lower = own.lowers[pieces | bit(number)];
      const Occupancy below = layout.images_of_number(number)[lower.symmetry] - 1;
      *added++ = {(own.first_slot + lower.offset) << shift, layout.point(number), lower.symmetry,
                  static_cast<std::uint16_t>(count(lower.image & below))};
    }
    for (const Reached& region : others_) {
      const Lower lower = region.lowers[pieces];
      *added++ = {(region.first_slot + lower.offset) << shift, region.point, lower.symmetry,
                  region.piece_by_symmetry[lower.symmetry]};
    }
  }

 private:
  struct Reached {
    std::size_t first_slot = 0;
    const Lower* lowers = nullptr;
    // These describe the added piece, if it is on an upper point.
    Point point = 0;
    std::array<std::uint8_t, Layout::max_symmetries> piece_by_symmetry{};
  };

  void enter(Occupancy upper);

  const Regions& regions_;
  Occupancy lower_;
  int slot_shift_;
  Occupancy upper_ = ~Occupancy{0};
  Reached own_;                  // reached by adding a lower piece
  std::vector<Reached> others_;  // reached by adding each upper piece
};

class Regions::Lock {
 public:
  explicit Lock(Regions& regions) : regions_(regions) {}
  Lock(const Lock&) = delete;
  Lock& operator=(const Lock&) = delete;
  ~Lock() { release(); }

  // Locks every slot made of `standing` plus one piece, until the next call.
  void cover(Occupancy standing) {
    if ((standing & ~regions_.lower_) != upper_) acquire(standing & ~regions_.lower_);
  }

 private:
  void acquire(Occupancy upper);
  void release();

  Regions& regions_;
  Occupancy upper_ = ~Occupancy{0};
  std::vector<std::size_t> held_;
};

}  // namespace tiaojia
