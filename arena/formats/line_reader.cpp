#include "arena/formats/line_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace tiaojia::arena {
bool LineReader::fill() {
  buffer_.erase(0, std::exchange(start_, 0));
  for (auto& [mark, place] : next_marks_) place = 0;
  return decoder_.append_to(buffer_);
}

std::size_t LineReader::find_line_end(std::size_t from) {
  for (auto& [mark, place] : next_marks_) {
    if (place <= from) place = std::min(std::string_view(buffer_).find(mark, from), buffer_.size());
  }
  return std::min(next_marks_[0].second, next_marks_[1].second);
}

bool LineReader::next(std::string_view& line) {
  if (std::exchange(repeat_, false)) {
    line = line_;
    return true;
  }
  ++number_;
  std::size_t length = 0;
  // A line ending in the buffer's last byte may be the first half of a CRLF.
  do {
    length = find_line_end(start_ + length) - start_;
    if (length > max_game_bytes) {
      fail(fmt::format("the line is longer than the limit of {} MB", max_game_megabytes));
    }
  } while (start_ + length + 1 >= buffer_.size() && fill());
  if (start_ == buffer_.size()) return false;
  const char* const end = &buffer_[start_ + length];  // At worst the string's closing NUL.
  line_ = {end - length, length};
  ending_ = {end, end[0] == '\0' ? 0U : end[0] == '\r' && end[1] == '\n' ? 2U : 1U};
  start_ += length + ending_.size();
  line = line_;
  return true;
}

void LineReader::fail(std::string_view message) const {
  throw std::runtime_error(fmt::format("{}:{}: {}", name(), number_, message));
}

}  // namespace tiaojia::arena
