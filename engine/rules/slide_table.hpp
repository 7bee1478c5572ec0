#pragma once

#include <array>
#include <vector>

#include "engine/rules/board.hpp"

namespace tiaojia {

// Where a piece can slide, looked up by a multiplicative hash of the pieces in its way.
class SlideTable {
 public:
  SlideTable(const Board& board, bool slide);

  // The empty points in reach, and the first piece in each direction.
  Bitboard reach(Point from, Bitboard occupied) const {
    const Entry& entry = entries_[from];
    const Bitboard found =
        reaches_[entry.offset + (((occupied & entry.blockers) * entry.factor) >> entry.shift)];
    if (entry.has_long_rays) [[unlikely]]
      return found | walk(long_rays_[from], occupied);
    return found;
  }

 private:
  struct Entry {
    Bitboard blockers = 0;
    std::uint64_t factor = 0;
    std::uint32_t offset = 0;
    std::uint8_t shift = 0;
    bool has_long_rays = false;
  };

  static Bitboard walk(const std::vector<Line>& rays, Bitboard occupied);
  void tabulate(Entry& entry, const std::vector<Line>& rays);

  std::array<Entry, max_points> entries_;
  std::vector<Bitboard> reaches_;
  // On a large board, the rays that would make a point's table too big are walked instead.
  std::array<std::vector<Line>, max_points> long_rays_;
};

}  // namespace tiaojia
