#include "arena/schedulers/fixed_scheduler.hpp"

#include <algorithm>

namespace tiaojia::arena {

FixedScheduler::FixedScheduler(EventRecord& record, Opponents opponents)
    : Scheduler(record),
      opponents_(std::move(opponents)),
      schedule_(event.format, opponents_, static_cast<int>(event.variants.size()), event.stages),
      next_pair_(event.session.shard.value_or(Shard{}).index) {}

std::int64_t FixedScheduler::pairings_among(
    const std::function<bool(const Participant&)>& counts) const {
  const auto others = event.players.begin() + event.format.seeds;
  return opponents_.count(static_cast<int>(std::count_if(event.players.begin(), others, counts)),
                          static_cast<int>(std::count_if(others, event.players.end(), counts)));
}

std::vector<Job> FixedScheduler::next_jobs() {
  if (next_pair_ > schedule_.pairs()) return {};
  std::vector<Job> jobs = schedule_.jobs_of_pair(next_pair_);
  next_pair_ += event.session.shard.value_or(Shard{}).count;
  // Stop if nobody can play, rather than search a billion rounds for a playable game.
  const bool is_playable =
      event.players[jobs[0].p1].can_play() && event.players[jobs[0].p2].can_play();
  return is_playable || pairings_among(&Participant::can_play) > 0 ? jobs : std::vector<Job>();
}

std::int64_t FixedScheduler::planned_games(const Shard& shard) const {
  if (event.is_open_ended()) return 0;
  if (shard.count == 1) {
    return pairings_among([](const Participant& player) { return !player.withdrawn; }) *
           event.rounds() * std::ssize(event.variants) * event.format.games;
  }
  if (std::ranges::none_of(event.players, &Participant::withdrawn))
    return schedule_.games_in(shard);
  std::int64_t games = 0;
  for (std::int64_t pair = shard.index; pair <= schedule_.pairs(); pair += shard.count) {
    const std::vector<Job> jobs = schedule_.jobs_of_pair(pair);
    if (!event.players[jobs[0].p1].withdrawn && !event.players[jobs[0].p2].withdrawn)
      games += std::ssize(jobs);
  }
  return games;
}

std::string FixedScheduler::size_text() const {
  return event.is_open_ended() ? "Until the test is decided" : Scheduler::size_text();
}

}  // namespace tiaojia::arena
