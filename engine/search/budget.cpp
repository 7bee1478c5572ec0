#include "engine/search/budget.hpp"

#include <algorithm>

namespace tiaojia {
namespace {

// Games can last hundreds of moves, so the clock is never planned down to nothing.
constexpr double planned_moves = 30;
constexpr double share_of_increment = 0.4;
constexpr double most_shares_for_a_move = 4;
constexpr double most_of_clock_for_a_move = 0.4;
constexpr double most_overhead_of_movetime = 0.25;

}  // namespace

int poll_interval(const Variant& variant) {
  const int points = variant.board.size();
  const int moves = points * points / 4;
  const int arrivals_per_move = variant.switches.chain ? points / 4 + 1 : 1;
  const int work = moves * arrivals_per_move * static_cast<int>(variant.board.lines().size());
  return std::clamp((1 << 22) / work, 1, 512);
}

void Budget::start(const Limits& limits, std::int64_t overhead_ms) {
  limits_ = limits;
  started_ = Clock::now();
  charged_from_ = started_;
  const auto overhead = static_cast<double>(overhead_ms);
  if (limits.clock) {
    const double usable = std::max(static_cast<double>(*limits.clock) - overhead, 0.0);
    const double increment = std::max(static_cast<double>(limits.increment.value_or(0)), 0.0);
    const auto to_go = static_cast<double>(limits.moves_to_go.value_or(0));
    const double moves = to_go > 0 ? std::min(to_go + 1, planned_moves) : planned_moves;
    share_ms_ = usable / moves + increment * share_of_increment;
    deadline_ms_ = std::min(*share_ms_ * most_shares_for_a_move, usable * most_of_clock_for_a_move);
  }
  if (limits.movetime) {
    const auto movetime = static_cast<double>(*limits.movetime);
    const double usable = movetime - std::min(overhead, movetime * most_overhead_of_movetime);
    deadline_ms_ = std::min(deadline_ms_.value_or(usable), usable);
  }
}

void Budget::ponder_hit() {
  if (!pondering_) return;
  charged_from_ = Clock::now();
  pondering_ = false;
}

std::chrono::microseconds Budget::elapsed() const {
  return std::chrono::duration_cast<std::chrono::microseconds>(Clock::now() - started_);
}

bool Budget::exhausted(std::uint64_t nodes) const {
  if (listen_) listen_();
  return stopped() || (limits_.nodes && static_cast<std::int64_t>(nodes) >= *limits_.nodes) ||
         past(deadline_ms_);
}

bool Budget::past_share(double factor) const { return share_ms_ && past(*share_ms_ * factor); }

bool Budget::past(std::optional<double> milliseconds) const {
  return milliseconds && !pondering_ &&
         Clock::now() - charged_from_.load() >=
             std::chrono::duration<double, std::milli>(*milliseconds);
}

}  // namespace tiaojia
