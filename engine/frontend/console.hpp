#pragma once

#include <optional>
#include <string>
#include <string_view>

// Standard input and output as whole lines.
namespace tiaojia {

constexpr std::size_t max_line_bytes = std::size_t{16} << 20;
// A longer line is refused and the next is read, but after so much no next one is expected.
constexpr std::size_t endless_line_bytes = 16 * max_line_bytes;

struct InputLine {
  std::string text;       // without its newline
  bool too_long = false;  // then `text` is only its beginning
};

class LineInput {
 public:
  // Nothing at the end of the input. Throws for a line that seems endless.
  std::optional<InputLine> next();
  // The next call gives this line again.
  void put_back(InputLine line) { held_ = std::move(line); }

 private:
  bool refill();

  std::string buffer_;
  std::size_t used_ = 0;
  std::optional<InputLine> held_;
};

// Adds a newline and writes at once. Lines from several threads do not mix. If the write fails,
// the program ends with an error.
void write_line(std::string text);

}  // namespace tiaojia
