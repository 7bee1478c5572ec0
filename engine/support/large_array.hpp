#pragma once

#include <algorithm>
#include <cstring>
#include <memory>
#include <stdexcept>
#include <string>

#include "engine/support/platform.hpp"
#include "engine/support/text.hpp"

namespace tiaojia {

// Zeroed memory on huge pages where the system has them: big tables are read all over, and would
// otherwise spend most of their time translating addresses. All zero bytes must be a valid T.
template <typename T>
class LargeArray {
 public:
  explicit LargeArray(std::size_t size = 0)
      : items_(nullptr, Unmap{std::max<std::size_t>(size * sizeof(T), 1)}) {
    void* memory = platform::allocate_pages(bytes());
    if (memory == nullptr) {
      throw std::runtime_error("cannot get " + size_text(static_cast<double>(bytes())) +
                               " of memory");
    }
    platform::prefer_huge_pages(memory, bytes());
    items_.reset(static_cast<T*>(memory));
  }

  T& operator[](std::size_t index) const { return items_.get()[index]; }
  T* data() const { return items_.get(); }
  void zero() { std::memset(static_cast<void*>(data()), 0, bytes()); }

 private:
  struct Unmap {
    std::size_t bytes;
    void operator()(T* memory) const { platform::free_pages(memory, bytes); }
  };

  std::size_t bytes() const { return items_.get_deleter().bytes; }

  std::unique_ptr<T, Unmap> items_;
};

}  // namespace tiaojia
