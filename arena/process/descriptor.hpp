#pragma once

#include <cstddef>
#include <utility>

namespace tiaojia::arena {

/// Owns a file descriptor.
class Descriptor {
 public:
  Descriptor() = default;
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor();

  int get() const { return number_; }
  void make_nonblocking() const;

 private:
  int number_ = -1;
};

/// Both ends close on exec.
struct Pipe {
  Pipe();

  Descriptor read_end;
  Descriptor write_end;
};

/// Raises the limit on open files to `needed` if it is lower. Throws if that is not allowed.
void reserve_descriptors(std::size_t needed);

/// Closes every descriptor from `first` up, now or at the next exec. Safe between fork and exec.
void close_descriptors_from(int first, bool at_exec);

}  // namespace tiaojia::arena
