#pragma once

#include <array>
#include <vector>

#include "engine/rules/board.hpp"
#include "engine/rules/switches.hpp"

namespace tiaojia {

// What must stand around a piece that has just arrived for it to take `victims`.
struct Pattern {
  Bitboard helper = 0;  // the other own piece of a flank or a push; none in a carry
  Bitboard victims = 0;
  Bitboard tails = 0;  // must be empty
};

// Every flank, carry and push of a variant, by the point where the piece arrives.
class PatternTable {
 public:
  PatternTable(const Board& board, const Switches& switches);

  const std::vector<Pattern>& at(Point arrival) const { return patterns_[arrival]; }
  // The points from which an arriving piece might take `victim`.
  Bitboard takers(Point victim) const { return takers_[victim]; }

  // What a piece arriving on a point takes at once. Needs no branch per pattern, and vectorises.
  Bitboard match(Point arrival, Bitboard own, Bitboard enemy, bool carries) const {
    const Bitboard not_own = ~own;
    const Bitboard not_enemy = ~enemy;
    const Bitboard occupied = own | enemy;
    const Block* block = &blocks_[(arrival * 2 + (carries ? 1 : 0)) * blocks_per_point_];
    Bitboard taken = 0;
    for (const Block* end = block + blocks_per_point_; block != end; ++block) {
      for (int i = 0; i < block_size; ++i) {
        const Bitboard victims = block->victims[i];
        const Bitboard missing =
            (block->helper[i] & not_own) | (victims & not_enemy) | (block->tails[i] & occupied);
        taken |= victims & -static_cast<Bitboard>(missing == 0);
      }
    }
    return taken;
  }

 private:
  static constexpr int block_size = 12;  // the patterns of a point where four long lines cross
  struct alignas(32) Block {
    std::array<Bitboard, block_size> helper{};
    std::array<Bitboard, block_size> victims{};
    std::array<Bitboard, block_size> tails{};
  };

  void add_line(const Line& line, const Switches& switches);
  void pack(Point arrival, bool carries);

  std::array<std::vector<Pattern>, max_points> patterns_;
  std::array<Bitboard, max_points> takers_{};
  std::vector<Block> blocks_;  // for each point, without and then with its carries
  std::size_t blocks_per_point_ = 1;
};

}  // namespace tiaojia
