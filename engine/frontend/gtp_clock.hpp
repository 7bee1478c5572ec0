#pragma once

#include <algorithm>
#include <cstdint>

#include "engine/search/budget.hpp"

namespace tiaojia {

// One side's time as GTP gives it: main time, then periods that each cover a number of stones.
class GtpClock {
 public:
  // No limit, which here means a second a move.
  GtpClock() = default;
  GtpClock(std::int64_t main_seconds, std::int64_t period_seconds, std::int64_t stones)
      : limited_(period_seconds > 0 ? stones > 0 : main_seconds > 0),
        main_ms_(main_seconds * 1000),
        stone_ms_(stones > 0 ? period_seconds * 1000 / stones : 0) {}

  // With no stones the time is main time.
  void set_left(std::int64_t seconds, std::int64_t stones) {
    limited_ = true;
    main_ms_ = stones == 0 ? seconds * 1000 : 0;
    if (stones > 0) stone_ms_ = seconds * 1000 / stones;
  }
  void charge(std::int64_t milliseconds) {
    main_ms_ = std::max<std::int64_t>(main_ms_ - milliseconds, 0);
  }

  Limits limits() const {
    if (!limited_) return {.movetime = unlimited_move_ms};
    if (stone_ms_ == 0) return {.clock = main_ms_};
    // A period that runs out loses, and the client's own work is charged to it too.
    return {.movetime = main_ms_ / moves_in_main_time + stone_ms_ * 3 / 4};
  }

 private:
  static constexpr std::int64_t unlimited_move_ms = 1000;
  static constexpr std::int64_t moves_in_main_time = 30;

  bool limited_ = false;
  std::int64_t main_ms_ = 0;
  std::int64_t stone_ms_ = 0;
};

}  // namespace tiaojia
