#include "arena/settings/values.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sched.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "arena/base/errors.hpp"
#include "arena/base/unicode.hpp"
#include "arena/base/words.hpp"

namespace tiaojia::arena {
namespace {

template <typename Number>
bool read_whole_number(std::string_view text, Number& value) {
  text = trimmed(text);
  if (text.starts_with('+')) text.remove_prefix(1);
  const auto parsed = std::from_chars(text.data(), text.data() + text.size(), value);
  return parsed.ec == std::errc() && parsed.ptr == text.data() + text.size();
}

}  // namespace

std::int64_t parse_integer(std::string_view text, std::int64_t least, std::int64_t most) {
  std::int64_t value = 0;
  if (read_whole_number(text, value) && value >= least && value <= most) return value;
  throw UsageError(
      fmt::format("'{}' is not a whole number from {} to {}", printable(text, 40), least, most));
}

std::uint64_t parse_seed(std::string_view text) {
  if (std::uint64_t seed = 0; read_whole_number(text, seed)) return seed;
  throw UsageError(fmt::format("'{}' is not a whole number from 0 to 2^64-1", printable(text)));
}

double parse_real(std::string_view text) {
  double value = 0;
  if (read_whole_number(text, value) && std::isfinite(value)) return value;
  throw UsageError(fmt::format("'{}' is not a number", printable(text, 40)));
}

bool parse_switch(std::string_view text) {
  return parse_choice(text, {"true", "false", "on", "off", "yes", "no", "1", "0"}) % 2 == 0;
}

std::size_t parse_choice(std::string_view text, const Words& choices) {
  const auto found = std::find(choices.begin(), choices.end(), lower_case(trimmed(text)));
  if (found != choices.end()) return found - choices.begin();
  throw UsageError(
      fmt::format("'{}' is not one of {}", printable(text, 40), fmt::join(choices, ", ")));
}

std::vector<int> parse_processor_list(std::string_view text) {
  std::vector<int> processors;
  for (const std::string_view range : split_at(text, ",")) {
    const std::size_t dash = range.find('-');
    const auto first = parse_integer(range.substr(0, dash), 0, CPU_SETSIZE - 1);
    const auto last = dash == std::string_view::npos
                          ? first
                          : parse_integer(range.substr(dash + 1), first, CPU_SETSIZE - 1);
    for (auto cpu = first; cpu <= last; ++cpu) processors.push_back(static_cast<int>(cpu));
  }
  return processors;
}

}  // namespace tiaojia::arena
