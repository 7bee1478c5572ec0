#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace tiaojia::arena {

using Micros = std::chrono::microseconds;

struct TimeControl {
  int moves = 0;  ///< `base` is added again after this many moves; 0 for the whole game.
  Micros base{};
  Micros increment{};

  /// What parse_time_control reads: "40/60+0.5".
  std::string text() const;
  bool operator==(const TimeControl&) const = default;
};

/// `[moves/][min:]sec[+inc]`. Throws UsageError.
TimeControl parse_time_control(std::string_view text);

/// A decimal number of seconds, up to a million. Throws UsageError.
Micros parse_seconds(std::string_view text);
std::string seconds_text(Micros time);

/// What bounds one player's moves. Zero means no such limit.
struct MoveLimits {
  std::optional<TimeControl> clock{};
  Micros move_time{};
  std::int64_t nodes = 0;
  int depth = 0;
  std::optional<Micros> time_margin{};
  Micros timeout = std::chrono::seconds(60);  ///< For a move that is not timed.
  bool infinite_time = false;  ///< The user said tc=inf, and so needs no other limit.

  bool timed() const { return clock || move_time.count() > 0; }
  /// An engine told to think for a fixed time uses all of it, so by default it may run over.
  Micros margin() const { return time_margin.value_or(std::chrono::milliseconds(clock ? 0 : 100)); }
};

/// One player's time in one game.
class GameClock {
 public:
  explicit GameClock(const MoveLimits& limits);

  const MoveLimits& limits() const { return limits_; }
  Micros remaining() const { return remaining_; }
  int moves_to_go() const { return moves_to_go_; }

  /// The longest that the next move may take.
  Micros allowance() const;
  void charge_move(Micros taken);

 private:
  MoveLimits limits_;
  Micros remaining_{};
  int moves_to_go_ = 0;
};

}  // namespace tiaojia::arena
