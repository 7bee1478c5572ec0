#include "engine/rules/pattern_table.hpp"

#include <algorithm>

namespace tiaojia {

PatternTable::PatternTable(const Board& board, const Switches& switches) {
  for (const Line& line : board.lines()) add_line(line, switches);
  for (const auto& patterns : patterns_) {
    blocks_per_point_ =
        std::max(blocks_per_point_, (patterns.size() + block_size - 1) / block_size);
  }
  blocks_.resize(board.size() * 2 * blocks_per_point_);
  for (const Point arrival : PointsOf(board.all())) {
    pack(arrival, false);
    pack(arrival, true);
  }
}

void PatternTable::add_line(const Line& line, const Switches& switches) {
  for (std::size_t start = 0; start + 2 < line.size(); ++start) {
    const Point first = line[start];
    const Point middle = line[start + 1];
    const Point last = line[start + 2];
    Bitboard tails = 0;
    if (switches.clear == Clear::line) {
      tails = points_of(line) & ~(bit(first) | bit(middle) | bit(last));
    } else if (switches.clear == Clear::ends) {
      if (start > 0) tails |= bit(line[start - 1]);
      if (start + 3 < line.size()) tails |= bit(line[start + 3]);
    }
    const auto add = [&](Point arrival, Bitboard helper, Bitboard victims) {
      patterns_[arrival].push_back({helper, victims, tails});
      for (const Point victim : PointsOf(victims)) takers_[victim] |= bit(arrival);
    };
    if (switches.carry) add(middle, 0, bit(first) | bit(last));
    for (const auto& [near, far] : {std::pair(first, last), std::pair(last, first)}) {
      if (switches.flank) add(near, bit(far), bit(middle));
      if (switches.push) {
        add(near, bit(middle), bit(far));
        add(middle, bit(near), bit(far));
      }
    }
  }
}

void PatternTable::pack(Point arrival, bool carries) {
  const std::size_t first_block = (arrival * 2 + (carries ? 1 : 0)) * blocks_per_point_;
  std::size_t used = 0;
  for (const Pattern& pattern : patterns_[arrival]) {
    if (pattern.helper == 0 && !carries) continue;
    Block& block = blocks_[first_block + used / block_size];
    block.helper[used % block_size] = pattern.helper;
    block.victims[used % block_size] = pattern.victims;
    block.tails[used % block_size] = pattern.tails;
    ++used;
  }
}

}  // namespace tiaojia
