#pragma once

#include <vector>

#include "engine/solver/layout.hpp"

// Maps an occupancy to its slot in two steps. The first step computes its rank among all
// occupancies with as many pieces, in the combinatorial number system. That is a sum of one table
// entry per byte.
//
// Only the smallest image of each occupancy is stored, so a bitmap marks the stored ranks. The slot
// is the number of marked ranks below this one: a stored running total plus one popcount.

namespace tiaojia {

// The binomial coefficient. Very large results are approximate.
double combinations(int points, int pieces);

// Numbers the stored occupancies in ascending order, without gaps.
class OccupancyIndex {
 public:
  OccupancyIndex(const Layout& layout, int pieces);

  std::size_t size() const { return occupancies_.size(); }
  Occupancy operator[](std::size_t slot) const { return occupancies_[slot]; }
  const std::vector<Occupancy>& all() const { return occupancies_; }

  // The occupancy must be the least of its images.
  std::size_t slot_of(Occupancy occupancy) const { return slot_at(rank_of(occupancy)); }

  // slot_of() in separate steps, so that a caller can prefetch for many lookups at once.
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
  // 64 consecutive ranks: a bit for each stored one, and the count of stored ranks before them.
  struct Group {
    std::uint64_t stored = 0;
    std::uint64_t before = 0;
  };

  void tabulate_ranks(int points, int pieces);

  std::vector<Occupancy> occupancies_;
  std::vector<Group> groups_;
  // What one byte adds to the rank. Indexed by the byte's position, the number of pieces in it and
  // above it, and its value.
  std::vector<std::uint64_t> rank_parts_;
  std::size_t part_size_;
};

}  // namespace tiaojia
