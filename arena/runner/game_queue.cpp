#include "arena/runner/game_queue.hpp"

#include <algorithm>

namespace tiaojia::arena {

void StoredNumbers::add(std::int64_t number) {
  if (runs_.empty() || runs_.back().second + 1 != number) runs_.emplace_back(number, number);
  runs_.back().second = number;
}

bool StoredNumbers::contains(std::int64_t number) const {
  const auto run = std::ranges::lower_bound(runs_, number, {}, [](auto r) { return r.second; });
  return run != runs_.end() && run->first <= number;
}

GameQueue::GameQueue(const OpenEvent& event, StoredNumbers stored)
    : schedule_(event.plan.schedule()),
      format_(event.plan.play.format),
      stored_(std::move(stored)),
      stride_(event.shard().count),
      whole_pairs_(event.players.size() > 2 &&
                   schedule_.pairs() / stride_ >= event.session.concurrency),
      next_pair_(event.shard().index),
      absent_(event.absent),
      exhausted_(!any_pairing_left()) {}

std::vector<Fixture> GameQueue::take() {
  const std::scoped_lock lock(mutex_);
  for (; waiting_.empty() && !exhausted_ && next_pair_ <= schedule_.pairs();
       next_pair_ += stride_) {
    waiting_ = schedule_.games_of_pair(next_pair_);
    std::erase_if(waiting_, [&](const Fixture& game) {
      return stored_.contains(game.number) || absent_[game.p1] || absent_[game.p2];
    });
  }
  if (whole_pairs_ || waiting_.size() < 2) return std::exchange(waiting_, {});
  const Fixture first = waiting_.front();
  waiting_.erase(waiting_.begin());
  return {first};
}

bool GameQueue::withdraw(int player) {
  const std::scoped_lock lock(mutex_);
  if (absent_[player]) return false;
  absent_[player] = true;
  exhausted_ = !any_pairing_left();
  return true;
}

bool GameQueue::can_play(const Fixture& fixture) {
  const std::scoped_lock lock(mutex_);
  return !absent_[fixture.p1] && !absent_[fixture.p2];
}

bool GameQueue::any_pairing_left() const {
  const auto others = absent_.begin() + format_.seeds;
  const auto seeds_present = std::count(absent_.begin(), others, false);
  const auto others_present = std::count(others, absent_.end(), false);
  return format_.gauntlet ? seeds_present > 0 && others_present > 0
                          : seeds_present + others_present >= 2;
}

}  // namespace tiaojia::arena
