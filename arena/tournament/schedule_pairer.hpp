#pragma once

#include <utility>

#include "arena/tournament/pairer.hpp"
#include "arena/tournament/schedule.hpp"

namespace tiaojia::arena {

/// A round robin or a gauntlet: a shard's pairs in the schedule's order, whatever the results.
class SchedulePairer : public Pairer {
 public:
  SchedulePairer(Schedule schedule, const Format& format, int players, const Shard& shard)
      : schedule_(std::move(schedule)),
        format_(format),
        seeds_(format.seeds),
        others_(players - format.seeds),
        stride_(shard.count),
        next_pair_(shard.index) {}

  std::vector<Fixture> next_pair() override {
    const bool any_pairing_left =
        format_.is_gauntlet() ? seeds_ > 0 && others_ > 0 : seeds_ + others_ >= 2;
    if (!any_pairing_left || next_pair_ > schedule_.pairs()) return {};
    return schedule_.games_of_pair(std::exchange(next_pair_, next_pair_ + stride_));
  }
  bool awaits_results() const override { return false; }
  void add_result(std::int64_t, GameResult) override {}
  void withdraw(int player) override { --(player < format_.seeds ? seeds_ : others_); }

 private:
  Schedule schedule_;
  Format format_;
  int seeds_;  ///< These two count the players who are present.
  int others_;
  int stride_;
  std::int64_t next_pair_;
};

}  // namespace tiaojia::arena
