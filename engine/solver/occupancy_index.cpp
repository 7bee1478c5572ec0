#include "engine/solver/occupancy_index.hpp"

#include <cmath>

namespace tiaojia {
namespace {

// The next larger number with as many bits set.
Occupancy next_combination(Occupancy occupancy) {
  const Occupancy carried = occupancy + (occupancy & -occupancy);
  return carried | ((occupancy ^ carried) >> 2 >> lowest(occupancy));
}

}  // namespace

double combinations(int points, int pieces) {
  double ways = 1;
  for (int i = 0; i < pieces; ++i) ways = std::round(ways * std::max(points - i, 0) / (i + 1));
  return ways;
}

OccupancyIndex::OccupancyIndex(const Layout& layout, int pieces)
    : part_size_(static_cast<std::size_t>(pieces + 1) * 256) {
  tabulate_ranks(layout.points(), pieces);
  const auto total = static_cast<std::uint64_t>(combinations(layout.points(), pieces));
  groups_.resize(total / 64 + 1);
  Occupancy occupancy = bit(pieces) - 1;
  for (std::uint64_t rank = 0; rank < total; ++rank, occupancy = next_combination(occupancy)) {
    if (rank % 64 == 0) groups_[rank / 64].before = occupancies_.size();
    if (Layout::least(layout.images_of(layout.points_of(occupancy))) != 0) continue;
    groups_[rank / 64].stored |= bit(static_cast<int>(rank % 64));
    occupancies_.push_back(occupancy);
  }
}

void OccupancyIndex::tabulate_ranks(int points, int pieces) {
  rank_parts_.resize((points + 7) / 8 * part_size_);
  for (std::size_t entry = 0; entry < rank_parts_.size(); ++entry) {
    const auto first_point = static_cast<int>(entry / part_size_ * 8);
    int below = pieces - static_cast<int>(entry % part_size_ / 256);
    for (const Point offset : PointsOf(entry % 256)) {
      if (++below > pieces) break;
      rank_parts_[entry] += static_cast<std::uint64_t>(combinations(first_point + offset, below));
    }
  }
}

}  // namespace tiaojia
