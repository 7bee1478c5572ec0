#pragma once

#include <cstdint>

namespace tiaojia {

// Spreads every input bit over the whole result (the SplitMix64 finaliser).
constexpr std::uint64_t scramble(std::uint64_t value) {
  value = (value ^ (value >> 30)) * 0xBF58476D1CE4E5B9;
  value = (value ^ (value >> 27)) * 0x94D049BB133111EB;
  return value ^ (value >> 31);
}

// The standard distributions differ between libraries; a seed must mean the same games everywhere.
class Random {
 public:
  explicit constexpr Random(std::uint64_t seed) : state_(scramble(seed)) {}

  constexpr std::uint64_t next() { return scramble(state_ += 0x9E3779B97F4A7C15); }
  constexpr int below(int limit) {
    return static_cast<int>(((next() >> 32) * static_cast<std::uint64_t>(limit)) >> 32);
  }
  template <typename Items>
  constexpr auto pick(const Items& items) {
    return items[below(static_cast<int>(items.size()))];
  }
  constexpr double fraction() { return static_cast<double>(next() >> 11) * 0x1p-53; }

 private:
  std::uint64_t state_;
};

}  // namespace tiaojia
