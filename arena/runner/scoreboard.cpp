#include "arena/runner/scoreboard.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "arena/base/errors.hpp"
#include "arena/base/unicode.hpp"

namespace tiaojia::arena {

Scoreboard::Scoreboard(RunSnapshot& snapshot) : snapshot_(snapshot), match_(snapshot.event) {
  snapshot_.players.resize(snapshot_.event.players.size());
  for (int index = 0; const Participant& player : snapshot_.event.players)
    indexes_[player.id] = index++;
}

void Scoreboard::note_stored(std::int64_t number) {
  if (stored_.empty() || stored_.back().second + 1 != number) stored_.emplace_back(number, 0);
  stored_.back().second = number;
}

bool Scoreboard::was_stored(std::int64_t number) const {
  const auto range = std::ranges::lower_bound(stored_, number, {}, [](auto r) { return r.second; });
  return range != stored_.end() && range->first <= number;
}

void Scoreboard::add_stored(const GameSummary& game) {
  if (!indexes_.contains(game.p1) || !indexes_.contains(game.p2)) {
    throw Damaged(fmt::format("game {} is not in the schedule of the event '{}'", game.number,
                              printable(snapshot_.event.name)));
  }
  note_stored(game.number);
  add_to_players(game);
  snapshot_.match = count(game);
}

void Scoreboard::add_stored(const AnswerRecord& answer) {
  note_stored(answer.number);
  if (!snapshot_.event.has_withdrawn(answer.player)) ++snapshot_.share_done;
}

MatchTotals Scoreboard::count(const GameSummary& game) {
  if (indexes_.size() == 2) match_.add(game);
  return match_.totals();
}

void Scoreboard::show(const JobResult& result, MatchTotals match) {
  ++snapshot_.played_now;
  if (result.answer) ++snapshot_.share_done;
  if (result.game) add_to_players(*result.game);
  if (result.game && !result.game->host.empty())
    snapshot_.hosts[result.game->host].add(*result.game);
  snapshot_.match = std::move(match);
}

void Scoreboard::add_to_players(const GameSummary& game) {
  RunSnapshot::Player& p1 = snapshot_.players[indexes_.at(game.p1)];
  RunSnapshot::Player& p2 = snapshot_.players[indexes_.at(game.p2)];
  const int half_points = static_cast<int>(game.result);
  p1.tally.add(half_points);
  p2.tally.add(2 - half_points);
  if (is_forfeit(game.reason)) ++(half_points == 0 ? p1 : p2).forfeits;
  ++snapshot_.games;
  if (snapshot_.event.session.shard.value_or(Shard{}).holds(game.pair)) ++snapshot_.share_done;
}

}  // namespace tiaojia::arena
