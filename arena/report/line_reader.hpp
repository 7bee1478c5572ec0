#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <istream>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

namespace tiaojia::arena {

/// The most that one line, or one game, of a file of games may take.
inline constexpr std::size_t max_game_megabytes = 16;
inline constexpr std::size_t max_game_bytes = max_game_megabytes << 20;

/// Opens a file, or standard input for "-". Throws, naming the cause.
std::unique_ptr<std::istream> open_input(const std::filesystem::path& path);

/// The lines of a text of any length, with LF, CRLF or CR, in UTF-16 or an encoding like ASCII.
class LineReader {
 public:
  /// `name` is for messages. Throws if the input is an archive or a database.
  LineReader(std::istream& input, std::string name);

  /// False at the end. The line lasts until the next call, and has no byte order mark.
  bool next(std::string_view& line);
  /// Makes next() give the same line once more.
  void put_back() { repeat_ = true; }

  std::int64_t number() const { return number_; }
  /// What ended the line; empty for a last line without an end.
  std::string_view ending() const { return ending_; }
  const std::string& name() const { return name_; }

  /// Throws the message, after the name and the line number.
  [[noreturn]] void fail(std::string_view message) const;

 private:
  enum class Encoding { bytes, utf16_little, utf16_big };

  std::string read_block();
  void append(std::string block);
  bool fill();
  std::size_t find_line_end(std::size_t from);

  std::istream& input_;
  std::string name_;
  Encoding encoding_ = Encoding::bytes;
  std::string half_character_;
  std::string buffer_;
  std::size_t start_ = 0;
  /// Where each was last found, so that a file without one is not searched for it on every line.
  std::array<std::pair<char, std::size_t>, 2> next_marks_{{{'\n', 0}, {'\r', 0}}};
  std::string_view line_;
  std::string_view ending_;
  std::int64_t number_ = 0;
  bool repeat_ = false;
};

/// Leaves UTF-8 as it is, and reads anything else as Latin-1, the encoding of the PGN standard.
void latin1_to_utf8_if_needed(std::string& text);

}  // namespace tiaojia::arena
