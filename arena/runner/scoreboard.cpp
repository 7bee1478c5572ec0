#include "arena/runner/scoreboard.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "arena/base/errors.hpp"
#include "arena/base/unicode.hpp"
#include "arena/match/program_arbiter.hpp"
#include "arena/settings/flags.hpp"
#include "arena/tournament/contest.hpp"

namespace tiaojia::arena {

Scoreboard::Scoreboard(const ReadyEvent& event, const std::string& database)
    : snapshot_{event.record, database, event.plan.play, event.session},
      schedule_(event.plan.schedule()),
      match_(event.players[0].id) {
  match_.begin_event(event.record);
  for (int place = 0; const PlayerRecord& player : event.players) {
    const EngineSettings& engine = event.plan.players[place].engine;
    snapshot_.players.push_back({player.label,
                                 engine.search_limits_text(),
                                 engine.command_line(),
                                 {},
                                 0,
                                 event.record.has_withdrawn(player.id)});
    places_[player.id] = place++;
  }
  for (const VariantRecord& variant : event.variants) {
    snapshot_.variants.push_back(variant.label);
    snapshot_.definitions.push_back(variant.definition);
  }
  for (const PlannedVariant& variant : event.plan.variants) {
    snapshot_.book_positions += std::ssize(variant.book);
    for (const std::string& line : referee_remarks(variant)) snapshot_.rulings.push_back(line);
    const auto& referee = variant.played.referee();
    if (referee && !referee->lists_moves) snapshot_.play.openings.plies = 0;
  }
  for (const Directive& rule : directives_of(event.plan.play)) {
    const auto ends_early = {"resign", "draw", "maxmoves", "tables", "sprt"};
    if (std::ranges::count(ends_early, rule.flag) == 0) continue;
    snapshot_.rulings.push_back(fmt::format("-{} {}", rule.flag, fmt::join(rule.words, " ")));
  }
  snapshot_.rounds = event.plan.stages.back().rounds;
  snapshot_.most_games = schedule_.games();
  if (event.plan.play.format.is_drawn()) {
    snapshot_.share = event.record.planned_games;
  } else if (!event.plan.open_ended()) {
    snapshot_.share = games_that_count(event.record, event.plan, event.shard());
  }
}

void Scoreboard::add_stored(const GameSummary& game) {
  if (!places_.contains(game.p1) || !places_.contains(game.p2)) {
    throw Damaged(fmt::format("game {} is not in the schedule of the event '{}'", game.number,
                              printable(snapshot_.event.name)));
  }
  add_to_players(game);
  add_to_match(game, {});
  snapshot_.match = match_.totals();
}

Scoreboard::Progress Scoreboard::count(const GameSummary& game) {
  std::optional<SprtRecord> test = snapshot_.event.sprt;
  add_to_match(game, [&] {
    const MatchTotals match = match_.totals();
    if (match.in_pairs() != (snapshot_.play.format.games > 1)) return false;
    const ratings::SprtResult result = ratings::sprt(match.counts, *snapshot_.play.sprt);
    if (result.decision == ratings::SprtDecision::undecided) return false;
    test->verdict = to_string(result.decision);
    test->pairs = match.samples();
    test->llr = result.llr;
    return true;
  });
  return {match_.totals(), test};
}

void Scoreboard::show(const GameSummary& game, Progress progress) {
  add_to_players(game);
  ++snapshot_.played_now;
  snapshot_.match = std::move(progress.match);
  snapshot_.event.sprt = std::move(progress.test);
}

void Scoreboard::add_to_match(GameSummary game, const MatchCount::Stop& stop) {
  if (places_.size() != 2) return;
  // A decided test needs the numbers to know where it ended, and gets no further games.
  if (!snapshot_.decided() && game.pair > 0 && schedule_.games_of_pair(game.pair).size() == 1)
    game.pair = 0;
  match_.add(game, stop);
}

void Scoreboard::add_to_players(const GameSummary& game) {
  RunSnapshot::Player& p1 = snapshot_.players[places_.at(game.p1)];
  RunSnapshot::Player& p2 = snapshot_.players[places_.at(game.p2)];
  const int half_points = static_cast<int>(game.result);
  p1.tally.add(half_points);
  p2.tally.add(2 - half_points);
  if (is_forfeit(game.reason)) ++(half_points == 0 ? p1 : p2).forfeits;
  ++snapshot_.games;
  if (snapshot_.session.shard.value_or(Shard{}).holds(game.pair)) ++snapshot_.share_done;
}

}  // namespace tiaojia::arena
