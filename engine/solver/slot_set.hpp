#pragma once

#include <algorithm>
#include <atomic>
#include <numeric>
#include <vector>

#include "engine/solver/bits.hpp"

namespace tiaojia {

// Threads may share the word.
inline void add_shared_bit(Word& shared, Word wanted) {
  const std::atomic_ref atomic(shared);
  if ((atomic.load(std::memory_order_relaxed) & wanted) != 0) return;
  atomic.fetch_or(wanted, std::memory_order_relaxed);
}

// One bit per slot. Several threads may add at once, or read at once.
class SlotSet {
 public:
  explicit SlotSet(std::size_t slots) : slots_(slots), groups_(slots / 64 + 1) {}

  void add(std::size_t slot) { add_shared_bit(groups_[slot / 64], bit(slot % 64)); }
  // Adds slot first + i for each bit i. They must lie within one group of 64.
  void add_run(std::size_t first, Word slots) {
    std::atomic_ref(groups_[first / 64]).fetch_or(slots << first % 64, std::memory_order_relaxed);
  }
  void clear() { std::ranges::fill(groups_, 0); }

  // Bit i stands for slot first + i, up to the end of its group of 64.
  Word run_from(std::size_t first) const { return groups_[first / 64] >> first % 64; }
  double share() const {
    const auto add_count = [](double sum, Word group) { return sum + count(group); };
    return std::accumulate(groups_.begin(), groups_.end(), 0.0, add_count) /
           static_cast<double>(slots_);
  }

 private:
  std::size_t slots_;
  std::vector<Word> groups_;
};

}  // namespace tiaojia
