#include "engine/search/hash_table.hpp"

namespace tiaojia {

HashTable::HashTable(int megabytes)
    : size_((static_cast<std::uint64_t>(megabytes) << 20) / sizeof(Bucket)), buckets_(size_) {
  // Touches every page now, so that no search pays for it.
  clear();
}

void HashTable::clear() {
  buckets_.zero();
  age_ = 0;
}

int HashTable::permille_full() const {
  int used = 0;
  for (std::size_t index = 0; index < 500; ++index) {
    for (const Slot& slot : buckets_[index].slots) {
      const std::uint64_t word = read(slot.entry);
      used += word != 0 && std::bit_cast<HashEntry>(word).age == age_ ? 1 : 0;
    }
  }
  return used;
}

}  // namespace tiaojia
