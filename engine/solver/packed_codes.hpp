#pragma once

#include <bit>

#include "engine/solver/table_file.hpp"
#include "engine/support/large_array.hpp"

namespace tiaojia {

// A whole table's values in memory. One array holds each value's low byte. A second array holds
// only as many high bits as the longest distance needs. Two full bytes per value would take 20 GB
// for a 29-point game.
class PackedCodes {
 public:
  // 0, 1, 2, 4 or 8, so that no entry's bits straddle two bytes.
  static unsigned extra_bits(const Switches& rules, int longest_plies) {
    const auto distance = static_cast<unsigned>(longest_plies + 1) >> 8;
    const unsigned bits = std::bit_width(distance) + (rules.extra_turn ? 1 : 0);
    return bits == 0 ? 0 : std::bit_ceil(bits);
  }

  PackedCodes(std::size_t entries, const Switches& rules, int longest_plies)
      : bits_(extra_bits(rules, longest_plies)),
        rotation_(rules.extra_turn ? 1 : 0),
        low_(entries),
        extra_(entries * bits_ / 8 + 1) {}

  // False if a value does not fit. Threads may store blocks that start at multiples of eight.
  bool store(std::size_t first, const TableBlock& block) {
    std::ranges::copy(block.low, &low_[first]);
    unsigned seen = 0;
    for (std::size_t index = 0; index < block.high.size(); ++index) {
      if (block.high[index] == 0) continue;
      const unsigned extra = std::rotl(static_cast<std::uint8_t>(block.high[index]), rotation_);
      const std::size_t place = (first + index) * bits_;
      if (bits_ != 0) extra_[place / 8] |= extra << place % 8;
      seen |= extra;
    }
    return seen >> bits_ == 0;
  }

  [[gnu::always_inline]] void prefetch(std::size_t entry) const {
    __builtin_prefetch(&low_[entry]);
    __builtin_prefetch(&extra_[entry * bits_ / 8]);
  }
  ValueCode operator[](std::size_t entry) const {
    const std::size_t place = entry * bits_;
    const auto extra =
        static_cast<std::uint8_t>(extra_[place / 8] >> place % 8 & ((1U << bits_) - 1));
    return static_cast<ValueCode>(low_[entry] | std::rotr(extra, rotation_) << 8);
  }

 private:
  unsigned bits_;
  int rotation_;  // moves a code's top bit (set only by extra turns) next to its other bits
  LargeArray<std::uint8_t> low_;
  LargeArray<std::uint8_t> extra_;
};

}  // namespace tiaojia
