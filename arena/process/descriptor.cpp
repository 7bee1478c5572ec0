#include "arena/process/descriptor.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/resource.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <stdexcept>
#include <system_error>

namespace tiaojia::arena {

Descriptor::~Descriptor() {
  if (number_ >= 0) close(number_);
}

void Descriptor::make_nonblocking() const { fcntl(number_, F_SETFL, O_NONBLOCK); }

Pipe::Pipe() {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot make a pipe");
  }
  read_end = Descriptor(ends[0]);
  write_end = Descriptor(ends[1]);
}

void reserve_descriptors(std::size_t needed) {
  rlimit limit{};
  if (getrlimit(RLIMIT_NOFILE, &limit) != 0 || limit.rlim_cur >= needed) return;
  limit.rlim_cur = needed;
  if (setrlimit(RLIMIT_NOFILE, &limit) == 0) return;
  throw std::runtime_error(
      fmt::format("this needs {} file descriptors and the limit on open files is {}; lower "
                  "-concurrency, or raise the limit (ulimit -n)",
                  needed, limit.rlim_max));
}

void close_descriptors_from(int first, bool at_exec) {
  if (close_range(first, ~0U, at_exec ? CLOSE_RANGE_CLOEXEC : 0) == 0) return;
  // Linux before 5.11.
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  for (int number = first; std::cmp_less(number, limit.rlim_cur); ++number) {
    at_exec ? fcntl(number, F_SETFD, FD_CLOEXEC) : close(number);
  }
}

}  // namespace tiaojia::arena
