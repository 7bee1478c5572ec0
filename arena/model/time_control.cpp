#include "arena/model/time_control.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "arena/base/errors.hpp"
#include "arena/base/unicode.hpp"
#include "arena/base/words.hpp"

namespace tiaojia::arena {
namespace {

constexpr double max_seconds = 1e6;

std::optional<double> plain_decimal(std::string_view text) {
  text = trimmed(text);
  double value = 0;
  const char* const begin = text.data();
  const char* const end = begin + text.size();
  const auto parsed = std::from_chars(begin, end, value, std::chars_format::fixed);
  const bool whole = parsed.ec == std::errc() && parsed.ptr == end && text[0] != '-';
  return whole && value <= max_seconds ? std::optional(value) : std::nullopt;
}

std::optional<Micros> duration_in(std::string_view text) {
  if (text.ends_with('s')) text.remove_suffix(1);
  const auto seconds = plain_decimal(text);
  if (!seconds) return std::nullopt;
  return Micros(std::llround(*seconds * 1e6));
}

/// Removes and returns what stands before the separator, if there is one.
std::optional<std::string_view> take_before(std::string_view& text, char separator) {
  const std::size_t place = text.find(separator);
  if (place == std::string_view::npos) return std::nullopt;
  const std::string_view before = text.substr(0, place);
  text.remove_prefix(place + 1);
  return before;
}

}  // namespace

Micros parse_seconds(std::string_view text) {
  if (const auto time = duration_in(text)) return *time;
  throw UsageError(fmt::format("'{}' is not a number of seconds from 0 to {:.0f}, such as 0.5",
                               printable(text, 40), max_seconds));
}

std::string seconds_text(Micros time) {
  std::string text = fmt::format("{}.{:06}", time.count() / 1'000'000, time.count() % 1'000'000);
  text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) text.pop_back();
  return text;
}

TimeControl parse_time_control(std::string_view text) {
  std::string_view rest = text;
  const auto moves_part = take_before(rest, '/');
  const auto minutes_part = take_before(rest, ':');
  const auto seconds_part = take_before(rest, '+');
  const auto moves = plain_decimal(moves_part.value_or("0"));
  const auto minutes = duration_in(minutes_part.value_or("0"));
  const auto seconds = duration_in(seconds_part.value_or(rest));
  const auto increment = duration_in(seconds_part ? rest : "0");
  if (!moves || !minutes || !seconds || !increment || *moves != std::floor(*moves) ||
      (moves_part && *moves == 0)) {
    throw UsageError(
        fmt::format("'{}' is not a time control; write [moves/][min:]sec[+inc], such as 10+0.1 "
                    "or 40/1:30",
                    printable(text, 40)));
  }
  const TimeControl control{static_cast<int>(*moves), 60 * *minutes + *seconds, *increment};
  if (control.base + control.increment < std::chrono::milliseconds(1) ||
      control.base > std::chrono::duration<double>(max_seconds)) {
    throw UsageError(fmt::format("the time control '{}' must give from 0.001 to {:.0f} seconds",
                                 printable(text, 40), max_seconds));
  }
  return control;
}

std::string TimeControl::text() const {
  return (moves > 0 ? fmt::format("{}/", moves) : "") + seconds_text(base) +
         (increment.count() > 0 ? "+" + seconds_text(increment) : "");
}

GameClock::GameClock(const MoveLimits& limits) : limits_(limits) {
  if (const auto& clock = limits.clock) {
    remaining_ = clock->base.count() > 0 ? clock->base : clock->increment;
    moves_to_go_ = clock->moves;
  }
}

Micros GameClock::allowance() const {
  if (!limits_.timed()) return limits_.timeout;
  return (limits_.clock ? remaining_ : limits_.move_time) + limits_.margin();
}

void GameClock::charge_move(Micros taken) {
  const auto& clock = limits_.clock;
  if (!clock) return;
  remaining_ = std::max(remaining_ - taken, Micros(0)) + clock->increment;
  if (clock->moves > 0 && --moves_to_go_ == 0) {
    moves_to_go_ = clock->moves;
    remaining_ += clock->base;
  }
  // Keeps deadlines, which count nanoseconds, in range.
  remaining_ = std::min<Micros>(remaining_, std::chrono::years(1));
}

}  // namespace tiaojia::arena
