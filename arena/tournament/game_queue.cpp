#include "arena/tournament/game_queue.hpp"

#include <algorithm>
#include <chrono>

namespace tiaojia::arena {

void GameQueue::add_stored(const GameSummary& game) {
  if (stored_.empty() || stored_.back().second + 1 != game.number)
    stored_.emplace_back(game.number, 0);
  stored_.back().second = game.number;
}

bool GameQueue::is_stored(std::int64_t number) const {
  const auto range = std::ranges::lower_bound(stored_, number, {}, [](auto r) { return r.second; });
  return range != stored_.end() && range->first <= number;
}

void GameQueue::add_result(const GameSummary& game) {
  const std::scoped_lock lock(mutex_);
  pairer_->add_result(game.number, game.result);
  --games_out_;
  changed_.notify_all();
}

void GameQueue::give_up_game() {
  const std::scoped_lock lock(mutex_);
  --games_out_;
  changed_.notify_all();
}

std::vector<Fixture> GameQueue::take(const std::atomic<bool>& stop) {
  // A signal handler sets `stop`, and cannot notify.
  constexpr std::chrono::milliseconds longest_wait{50};
  std::unique_lock lock(mutex_);
  while (waiting_.empty()) {
    if (stop) return {};
    waiting_ = pairer_->next_pair();
    if (waiting_.empty()) {
      if (!pairer_->awaits_results() || games_out_ == 0) return {};
      changed_.wait_for(lock, longest_wait);
    }
    std::erase_if(waiting_, [&](const Fixture& game) {
      return is_stored(game.number) || absent_[game.p1] || absent_[game.p2];
    });
  }
  games_out_ += whole_pairs_ ? std::ssize(waiting_) : 1;
  if (whole_pairs_) return std::exchange(waiting_, {});
  const Fixture first = waiting_.front();
  waiting_.erase(waiting_.begin());
  return {first};
}

bool GameQueue::withdraw(int player) {
  const std::scoped_lock lock(mutex_);
  if (absent_[player]) return false;
  absent_[player] = true;
  pairer_->withdraw(player);
  changed_.notify_all();
  return true;
}

bool GameQueue::can_play(const Fixture& fixture) {
  const std::scoped_lock lock(mutex_);
  return !absent_[fixture.p1] && !absent_[fixture.p2];
}

}  // namespace tiaojia::arena
