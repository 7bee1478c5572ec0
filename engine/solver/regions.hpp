#pragma once

#include <atomic>
#include <vector>

#include "engine/solver/space.hpp"

namespace tiaojia {

// One more piece, on an empty point, and where it and the standing ones are stored.
struct Added {
  std::size_t word;  // the first of the slot, in a plane
  std::uint32_t point;
  std::uint16_t symmetry;
  std::uint16_t piece;  // its place in the order
};

// Slots that agree on the layout's upper points lie side by side, and make a region. Occupancies
// that agree on them reach, with one piece more, only a few regions. So a run of them looks those
// up once, and locks them once against other threads.
class Regions {
 public:
  explicit Regions(const Space& space);

  class Finder;
  class Lock;

 private:
  // The least of some images of the lower points' pieces, and its place within its region.
  struct Lower {
    std::uint16_t image;
    std::uint16_t offset : 13;
    std::uint16_t symmetry : 3;
  };

  // Calls visit(number, images) for the upper pieces alone, with no_point, and then for them with
  // one more on each upper point.
  template <typename Visit>
  void for_each_reached(Occupancy upper, Visit visit) const;

  const Space& space_;
  int lower_points_ = 0;
  Occupancy lower_ = 0;
  std::vector<Lower> lowers_;  // by the set of symmetries to choose from, and the pieces
  std::vector<std::atomic<bool>> locked_;
};

class Regions::Finder {
 public:
  explicit Finder(const Regions& regions)
      : regions_(regions),
        lower_(regions.lower_),
        slot_shift_(lowest(regions.space_.words_per_slot())) {}

  // Writes one for each empty point, in the layout's order. Quick while the upper pieces stay.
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
    // Of the added piece, if it is an upper one.
    Point point = 0;
    std::array<std::uint8_t, Layout::max_symmetries> piece_by_symmetry{};
  };

  void enter(Occupancy upper);

  const Regions& regions_;
  Occupancy lower_;
  int slot_shift_;
  Occupancy upper_ = ~Occupancy{0};
  Reached own_;                  // by adding a lower piece
  std::vector<Reached> others_;  // by adding each upper one
};

class Regions::Lock {
 public:
  explicit Lock(Regions& regions) : regions_(regions) {}
  Lock(const Lock&) = delete;
  Lock& operator=(const Lock&) = delete;
  ~Lock() { release(); }

  // Until the next call, only this thread may write the slots of these pieces and one more.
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
