#pragma once

#include "arena/schedulers/schedule.hpp"
#include "arena/schedulers/scheduler.hpp"

namespace tiaojia::arena {

/// Plays a shard's pairs in the schedule's order, whatever the results.
class FixedScheduler : public Scheduler {
 public:
  FixedScheduler(EventRecord& record, Opponents opponents);

  std::vector<Job> next_jobs() override;
  std::int64_t planned_games(const Shard& shard) const override;
  bool may_grow() const override { return event.is_open_ended(); }
  std::string size_text() const override;

 private:
  /// Of the players for whom `counts` holds.
  std::int64_t pairings_among(const std::function<bool(const Participant&)>& counts) const;

  Opponents opponents_;
  Schedule schedule_;
  std::int64_t next_pair_;
};

}  // namespace tiaojia::arena
