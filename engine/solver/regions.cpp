#include "engine/solver/regions.hpp"

#include <algorithm>
#include <span>
#include <thread>

namespace tiaojia {
namespace {

// More lower points would give longer runs, but the offset table would crowd the cache.
constexpr int most_lower_points = 11;
constexpr std::size_t region_locks = 1 << 16;

Occupancy least_of(const Layout::Images& images) { return std::ranges::min(images); }

}  // namespace

Regions::Regions(const Space& space) : space_(space), locked_(region_locks) {
  const Layout& layout = space.layout;
  // No symmetry may take a lower point to an upper one.
  Occupancy images_so_far = 0;
  for (int number = 0; number < std::min(layout.points() / 2, most_lower_points); ++number) {
    for (const Occupancy image : layout.images_of_number(number)) images_so_far |= image;
    if (count(images_so_far) == number + 1) lower_points_ = number + 1;
  }
  lower_ = bit(lower_points_) - 1;

  // The upper pieces decide first which image is smallest. The lower pieces break ties among the
  // remaining symmetries, so there is a table for each set of symmetries.
  lowers_.resize(bit(layout.symmetries() + lower_points_));
  std::vector<Layout::Images> images;
  for (Occupancy pieces = 0; pieces <= lower_; ++pieces) {
    images.push_back(layout.images_of(layout.points_of(pieces)));
  }
  for (Word choices = 1; choices < bit(layout.symmetries()); ++choices) {
    const std::span lowers(&lowers_[choices << lower_points_], lower_ + 1);
    std::vector<std::uint32_t> offsets(lowers.size());
    for (Occupancy pieces = 0; pieces <= lower_; ++pieces) {
      Point best = lowest(choices);
      for (const Point i : PointsOf(choices)) {
        best = images[pieces][i] < images[pieces][best] ? i : best;
      }
      lowers[pieces] = {static_cast<std::uint16_t>(images[pieces][best]), 0, best};
      offsets[images[pieces][best]] = 1;
    }
    std::array<std::uint32_t, most_lower_points + 1> stored{};  // by the number of pieces
    for (Occupancy image = 0; image <= lower_; ++image) {
      stored[count(image)] += std::exchange(offsets[image], stored[count(image)]);
    }
    for (Lower& lower : lowers) lower.offset = offsets[lower.image];
  }
}

template <typename Visit>
void Regions::for_each_reached(Occupancy upper, Visit visit) const {
  const Layout& layout = space_.layout;
  const Layout::Images images = layout.images_of(layout.points_of(upper));
  if (space_.pieces - count(upper) <= lower_points_) visit(no_point, images);
  for (const Point number : PointsOf(space_.variant->board.all() & ~lower_ & ~upper)) {
    Layout::Images more = layout.images_of_number(number);
    for (int i = 0; i < Layout::max_symmetries; ++i) more[i] |= images[i];
    visit(number, more);
  }
}

[[gnu::noinline]] void Regions::Finder::enter(Occupancy upper) {
  upper_ = upper;
  others_.clear();
  const Space& space = regions_.space_;
  const int lower_pieces = space.pieces - 1 - count(upper);
  regions_.for_each_reached(upper, [&](int number, const Layout::Images& images) {
    const Occupancy least = least_of(images);
    Word choices = 0;
    for (int i = 0; i < space.layout.symmetries(); ++i) choices |= Word{images[i] == least} << i;
    Reached region{space.index.slot_of(least | (bit(space.pieces - count(least)) - 1)),
                   &regions_.lowers_[choices << regions_.lower_points_]};
    if (number == no_point) {
      own_ = region;
      return;
    }
    region.point = space.layout.point(number);
    for (const Point symmetry : PointsOf(choices)) {
      const Occupancy below = space.layout.images_of_number(number)[symmetry] - 1;
      region.piece_by_symmetry[symmetry] = lower_pieces + count(least & below);
    }
    others_.push_back(region);
  });
}

[[gnu::noinline]] void Regions::Lock::acquire(Occupancy upper) {
  release();
  upper_ = upper;
  regions_.for_each_reached(upper, [&](int /*number*/, const Layout::Images& images) {
    held_.push_back(scramble(least_of(images)) % region_locks);
  });
  // All threads take the locks in the same order, which prevents deadlock.
  std::ranges::sort(held_);
  held_.erase(std::unique(held_.begin(), held_.end()), held_.end());
  for (const std::size_t lock : held_) {
    while (regions_.locked_[lock].exchange(true, std::memory_order_acquire)) {
      std::this_thread::yield();
    }
  }
}

void Regions::Lock::release() {
  for (const std::size_t lock : held_) {
    regions_.locked_[lock].store(false, std::memory_order_release);
  }
  held_.clear();
}

}  // namespace tiaojia
