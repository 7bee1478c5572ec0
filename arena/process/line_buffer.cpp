#include "arena/process/line_buffer.hpp"

#include <algorithm>
#include <cstring>

namespace tiaojia::arena {

std::optional<std::string_view> LineBuffer::take_line() {
  const std::string_view held(bytes_.get(), end_);
  const std::size_t line_end = held.find('\n', searched_);
  if (line_end == std::string_view::npos) {
    searched_ = end_;
    return std::nullopt;
  }
  std::string_view line = held.substr(begin_, std::min(line_end - begin_, longest_line));
  begin_ = searched_ = line_end + 1;
  if (line.ends_with('\r')) line.remove_suffix(1);
  return line;
}

std::span<char> LineBuffer::room() {
  const std::size_t kept = std::min(end_ - begin_, longest_line);
  if (begin_ != 0) std::memmove(bytes_.get(), bytes_.get() + begin_, kept);
  begin_ = 0;
  searched_ = end_ = kept;
  return {bytes_.get() + kept, capacity - kept};
}

}  // namespace tiaojia::arena
