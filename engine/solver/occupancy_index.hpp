#pragma once

#include <vector>

#include "engine/solver/layout.hpp"

namespace tiaojia {

// The number of ways to choose, near enough to judge a size by.
double combinations(int points, int pieces);

// Numbers the stored occupancies of so many pieces in rising order, without gaps.
class OccupancyIndex {
 public:
  OccupancyIndex(const Layout& layout, int pieces);

  std::size_t size() const { return occupancies_.size(); }
  Occupancy operator[](std::size_t slot) const { return occupancies_[slot]; }
  const std::vector<Occupancy>& all() const { return occupancies_; }

  // The occupancy must be the least of its images.
  std::size_t slot_of(Occupancy occupancy) const { return slot_at(rank_of(occupancy)); }

  // The same in steps, for callers that overlap the waits for many. The rank counts all
  // occupancies.
  std::uint64_t rank_of(Occupancy occupancy) const {
    std::uint64_t rank = 0;
    const std::uint64_t* table = rank_parts_.data();
    for (Occupancy rest = occupancy; table != rank_parts_.data() + rank_parts_.size(); rest >>= 8) {
      rank += table[count(rest) * 256 + (rest & 0xFF)];
      table += part_size_;
    }
    return rank;
  }
  [[gnu::always_inline]] void prefetch(std::uint64_t rank) const {
    __builtin_prefetch(&groups_[rank / 64]);
  }
  std::size_t slot_at(std::uint64_t rank) const {
    const Group& group = groups_[rank / 64];
    return group.before + count(group.stored & (bit(static_cast<int>(rank % 64)) - 1));
  }

 private:
  // Of 64 ranks in a row, those that are stored.
  struct Group {
    std::uint64_t stored = 0;
    std::uint64_t before = 0;
  };

  void tabulate_ranks(int points, int pieces);

  std::vector<Occupancy> occupancies_;
  std::vector<Group> groups_;
  // What a byte adds to the rank among all occupancies: by its place, the pieces in it and above
  // it, and its value.
  std::vector<std::uint64_t> rank_parts_;
  std::size_t part_size_;
};

}  // namespace tiaojia
