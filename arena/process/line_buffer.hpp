#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string_view>

namespace tiaojia::arena {

/// Splits a stream into lines in fixed memory. An overlong line is truncated.
class LineBuffer {
 public:
  static constexpr std::size_t longest_line = 1 << 16;

  /// The next whole line, without its LF or CRLF. It is valid until room() is called.
  std::optional<std::string_view> take_line();

  bool empty() const { return begin_ == end_; }

  /// The free space to read into, once take_line() has no more lines. Call added() after reading.
  std::span<char> room();
  void added(std::size_t count) { end_ += count; }

 private:
  static constexpr std::size_t capacity = longest_line + (1 << 14);

  std::unique_ptr<char[]> bytes_ = std::make_unique_for_overwrite<char[]>(capacity);
  std::size_t begin_ = 0;
  std::size_t searched_ = 0;
  std::size_t end_ = 0;
};

}  // namespace tiaojia::arena
