#pragma once

#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace tiaojia::protocol {

// A line that cannot be understood. The message names the cause.
class ProtocolError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

bool same_ignoring_case(std::string_view left, std::string_view right);
// A whole number, clamped to a range in which sums of a few cannot overflow.
std::optional<std::int64_t> parse_integer(std::string_view word);
// A word in quotes, cut short and with only printable ASCII, for an error message.
std::string quote(std::string_view word);

// Reads a line word by word. Tabs, runs of blanks, a carriage return and a BOM do not matter.
class Words {
 public:
  explicit Words(std::string_view line);

  bool done() const { return rest_.empty(); }
  // Both give an empty word at the end of the line.
  std::string_view peek() const;
  std::string_view next();
  // Takes the next word if it is `keyword`, in any letter case.
  bool accept(std::string_view keyword);
  // The text before `keyword`, or the whole rest, with its inner blanks as they were.
  std::string_view until(std::initializer_list<std::string_view> keywords);
  std::string_view rest() { return until({}); }
  std::vector<std::string> rest_as_words();

 private:
  std::string_view rest_;
};

}  // namespace tiaojia::protocol
