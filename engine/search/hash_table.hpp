#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <optional>

#include "engine/rules/position.hpp"
#include "engine/support/large_array.hpp"

namespace tiaojia {

enum class Bound : std::uint8_t { none, upper, lower, exact };

// What a search learned of one position. It fits one word.
struct HashEntry {
  std::int16_t score;

  Point from;
  Point to;
  std::uint8_t depth;
  Bound bound;
  std::uint16_t age;
};

// Threads share it without locks: a slot stores its key xor its entry, so a torn one never matches.
class HashTable {
 public:
  explicit HashTable(int megabytes);

  void clear();
  void next_search() { ++age_; }
  int permille_full() const;

  void prefetch(std::uint64_t key) const { __builtin_prefetch(&bucket(key)); }

  std::optional<HashEntry> find(std::uint64_t key) const {
    for (const Slot& slot : bucket(key).slots) {
      const std::uint64_t word = read(slot.entry);
      if ((read(slot.check) ^ word) == key) return std::bit_cast<HashEntry>(word);
    }
    return {};
  }

  // The first slot keeps the deepest entry of this search, and the second the latest other one.
  void store(std::uint64_t key, HashEntry entry) {
    auto& [deepest, latest] = bucket(key).slots;
    const std::uint64_t held_word = read(deepest.entry);
    const auto held = std::bit_cast<HashEntry>(held_word);
    const bool same = (read(deepest.check) ^ held_word) == key;
    const bool replaces = held.age != age_ || entry.depth + (same ? 3 : 0) >= held.depth;
    Slot& slot = replaces ? deepest : latest;
    entry.age = age_;
    const auto word = std::bit_cast<std::uint64_t>(entry);
    slot.entry.store(word, std::memory_order_relaxed);
    slot.check.store(word ^ key, std::memory_order_relaxed);
  }

 private:
  struct Slot {
    std::atomic<std::uint64_t> check;
    std::atomic<std::uint64_t> entry;
  };
  struct Bucket {
    std::array<Slot, 2> slots;
  };

  static std::uint64_t read(const std::atomic<std::uint64_t>& word) {
    return word.load(std::memory_order_relaxed);
  }
  Bucket& bucket(std::uint64_t key) const { return buckets_[((key >> 32) * size_) >> 32]; }

  std::uint64_t size_;
  LargeArray<Bucket> buckets_;
  std::uint16_t age_ = 0;
};

}  // namespace tiaojia
