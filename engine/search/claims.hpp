#pragma once

#include <array>
#include <atomic>
#include <cstdint>

namespace tiaojia {

// The positions that threads are searching just now. A thread puts off a move that another has
// claimed, and later finds its score in the hash table (ABDADA). A lost claim only costs time.
class Claims {
 public:
  // False if another thread has it.
  bool claim(std::uint64_t key) {
    return slot(key).exchange(key, std::memory_order_relaxed) != key;
  }
  void release(std::uint64_t key) { slot(key).store(0, std::memory_order_relaxed); }

 private:
  std::atomic<std::uint64_t>& slot(std::uint64_t key) { return slots_[key % slots_.size()]; }

  std::array<std::atomic<std::uint64_t>, 1 << 14> slots_{};
};

}  // namespace tiaojia
