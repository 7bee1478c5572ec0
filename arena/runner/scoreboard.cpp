#include "arena/runner/scoreboard.hpp"

namespace tiaojia::arena {
namespace {

void add_to_tally(Tally& tally, int half_points) {
  ++(half_points == 2 ? tally.wins : half_points == 1 ? tally.draws : tally.losses);
}

}  // namespace

Scoreboard::Scoreboard(const OpenEvent& event)
    : tallies_(event.players.size()),
      forfeits_(event.players.size()),
      test_(event.plan.play.sprt),
      games_per_sample_(event.plan.play.format.games % 2 == 0 ? 2 : 1),
      counts_(2 * games_per_sample_ + 1) {
  for (int place = 0; const PlayerRecord& player : event.players) places_[player.id] = place++;
  if (const auto& stored = event.record.sprt; stored && !stored->verdict.empty()) {
    stored_verdict_at_ = stored->pairs;
    decided_ = true;
  }
}

void Scoreboard::add_stored(const GameSummary& game) { note(game, false); }

void Scoreboard::add(const GameSummary& game) { note(game, true); }

void Scoreboard::note(const GameSummary& game, bool testing) {
  const int p1 = places_.at(game.p1);
  const int p2 = places_.at(game.p2);
  const int half_points = static_cast<int>(game.result);
  ++games_;
  add_to_tally(tallies_[p1], half_points);
  add_to_tally(tallies_[p2], 2 - half_points);
  if (is_forfeit(game.reason)) ++forfeits_[half_points == 0 ? p1 : p2];
  if (tallies_.size() != 2 || (stored_verdict_at_ && game.pair > *stored_verdict_at_)) return;

  const auto sample = open_samples_.try_emplace(in_pairs() ? game.pair : game.number).first;
  ++sample->second.games;
  sample->second.half_points += p1 == 0 ? half_points : 2 - half_points;
  sample->second.draws += half_points == 1 ? 1 : 0;
  if (!test_) {
    if (sample->second.games == games_per_sample_) count(sample);
    return;
  }
  // In order, or quick results would count before slow ones and bias the test.
  while (!open_samples_.empty() && !(testing && decided_)) {
    const auto next = open_samples_.begin();
    if (next->first != samples_ + 1 || next->second.games != games_per_sample_) return;
    count(next);
    if (testing) decided_ = test()->decision != ratings::SprtDecision::undecided;
  }
}

void Scoreboard::count(std::map<std::int64_t, Sample>::iterator sample) {
  ++samples_;
  ++counts_[sample->second.half_points];
  if (sample->second.draws == 2) ++twice_drawn_;
  open_samples_.erase(sample);
}

std::optional<ratings::SprtResult> Scoreboard::test() const {
  if (!test_) return std::nullopt;
  return ratings::sprt(counts_, *test_);
}

}  // namespace tiaojia::arena
