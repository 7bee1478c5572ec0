#pragma once

#include <array>
#include <cstdint>
#include <istream>
#include <string>
#include <string_view>
#include <utility>

#include "arena/base/decoder.hpp"

namespace tiaojia::arena {

/// The size limit for one line, or one game, in a file of games.
inline constexpr std::size_t max_game_megabytes = 16;
inline constexpr std::size_t max_game_bytes = max_game_megabytes << 20;

/// The lines of a text of any length, with LF, CRLF or CR.
class LineReader {
 public:
  /// See Decoder.
  LineReader(std::istream& input, std::string name, const std::string& encoding = "",
             Sha256* bytes = nullptr)
      : decoder_(input, std::move(name), encoding, bytes) {}

  /// False at the end. The line lasts until the next call.
  bool next(std::string_view& line);
  /// Makes next() give the same line once more.
  void put_back() { repeat_ = true; }

  std::int64_t number() const { return number_; }
  /// The line's terminator; empty if the last line has none.
  std::string_view ending() const { return ending_; }
  const std::string& name() const { return decoder_.name(); }

  /// Throws the message, after the name and the line number.
  [[noreturn]] void fail(std::string_view message) const;

 private:
  bool fill();
  std::size_t find_line_end(std::size_t from);

  Decoder decoder_;
  std::string buffer_;
  std::size_t start_ = 0;
  /// The next LF and CR are cached, so that a file without CRs is not searched again for each line.
  std::array<std::pair<char, std::size_t>, 2> next_marks_{{{'\n', 0}, {'\r', 0}}};
  std::string_view line_;
  std::string_view ending_;
  std::int64_t number_ = 0;
  bool repeat_ = false;
};

}  // namespace tiaojia::arena
