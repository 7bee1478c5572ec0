#include "engine/frontend/console.hpp"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <stdexcept>
#include <utility>

#include "engine/support/output.hpp"
#include "engine/support/platform.hpp"

namespace tiaojia {

std::optional<InputLine> LineInput::next() {
  if (held_) return std::exchange(held_, std::nullopt);
  InputLine line;
  std::size_t length = 0;
  while (used_ < buffer_.size() || refill()) {
    const std::size_t end = std::min(buffer_.find('\n', used_), buffer_.size());
    length += end - used_;
    if (length > endless_line_bytes) {
      throw std::runtime_error("standard input has no end of line in " +
                               std::to_string(endless_line_bytes >> 20) + " MiB");
    }
    line.too_long = length > max_line_bytes;
    if (!line.too_long) line.text.append(buffer_, used_, end - used_);
    used_ = end + 1;
    if (end < buffer_.size()) return line;
  }
  if (line.text.empty()) return {};
  return line;
}

bool LineInput::refill() {
  buffer_ = platform::read_standard_input();
  used_ = 0;
  return !buffer_.empty();
}

void write_line(std::string text) {
  text += '\n';
  std::fwrite(text.data(), 1, text.size(), stdout);
  try {
    flush_standard_output();
  } catch (const std::exception& error) {
    // No answer can be given any more, and the reading thread may wait for ever.
    std::fprintf(stderr, "tiaojia: %s\n", error.what());
    std::_Exit(EXIT_FAILURE);
  }
}

}  // namespace tiaojia
