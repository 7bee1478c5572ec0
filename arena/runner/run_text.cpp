#include "arena/runner/run_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "arena/report/text_table.hpp"
#include "arena/settings/flags.hpp"
#include "arena/text/unicode.hpp"
#include "arena/text/words.hpp"
#include "ratings/elo.hpp"
#include "ratings/match_estimate.hpp"

namespace tiaojia::arena {
namespace {

/// Forfeits have the words that scripts look for in the output of fastchess and cutechess-cli.
std::string reason_in_words(const RunState& run, const GameEnded& game) {
  const GameRecord& record = game.record;
  const bool p1_lost = record.result == GameResult::p2win;
  const std::string loser = run.name(p1_lost ? game.fixture.p1 : game.fixture.p2);
  const std::string winner = run.name(p1_lost ? game.fixture.p2 : game.fixture.p1);
  switch (record.reason) {
    case EndReason::captured:
      return loser + " has no piece left";
    case EndReason::blocked:
      return loser + " is blocked";
    case EndReason::repetition:
      return "Draw by repetition";
    case EndReason::time:
      return loser + " loses on time: " + record.detail;
    case EndReason::illegal_move:
      return loser + " makes an " + record.detail;
    case EndReason::crash:
      return loser + " disconnects: " + record.detail;
    case EndReason::stall:
      return loser + "'s connection stalls: " + record.detail;
    case EndReason::adjudication:
      return (record.result == GameResult::draw ? "Draw" : winner + " wins") +
             " by adjudication: " + record.detail;
    default:
      return "Draw by the ply limit";
  }
}

std::string openings_in_words(const EventPlan& plan) {
  const OpeningSettings& openings = plan.play.openings;
  if (openings.book.empty())
    return openings.plies == 0 ? "the starting position" : "random openings";
  std::int64_t positions = 0;
  for (const PlannedVariant& variant : plan.variants) positions += std::ssize(variant.book);
  return fmt::format("{} from {}", counted(positions, "opening"),
                     printable(openings.book.string()));
}

/// Scripts take these for numbers, so a ratio to nothing is given as if to one.
double finite_ratio(double part, double whole) { return part / std::max(whole, 1.0); }

std::string estimate_lines(const RunState& run) {
  const Scoreboard& board = run.board;
  if (board.samples() == 0) return "";
  const ratings::Counts counts = board.counts();
  const ratings::MatchEstimate match = ratings::estimate_match(counts);
  const double level = 100 * finite_ratio(counts[counts.size() / 2], board.samples());
  const double error = std::max(match.shown_error95(), 0.01);
  if (run.event.session.cutechess_lines) {
    const Tally& tally = board.tallies()[0];
    return fmt::format("Elo difference: {:.1f} +/- {:.1f}, LOS: {:.1f} %, DrawRatio: {:.1f} %\n",
                       match.elo, std::max(error, 0.1), 100 * match.los,
                       100 * finite_ratio(tally.draws, tally.games()));
  }
  // Normalized Elo divides by the spread of the results, so it needs some.
  const bool varied = match.spread == ratings::Spread::varied;
  const double usual_nelo_error =
      ratings::z95 * 2 * ratings::elo_per_logit / std::sqrt(board.games());
  std::string text = fmt::format(
      "Elo: {:.2f} +/- {:.2f}, nElo: {:.2f} +/- {:.2f}\nLOS: {:.2f} %, DrawRatio: {:.2f} %",
      match.elo, error, match.nelo,
      varied && match.nelo_error95 >= 0.01 ? match.nelo_error95 : usual_nelo_error, 100 * match.los,
      level);
  if (board.in_pairs()) {
    text += fmt::format(", PairsRatio: {:.2f}",
                        finite_ratio(counts[3] + counts[4], counts[0] + counts[1]));
  }
  return text + '\n';
}

std::string test_line(const RunState& run) {
  const auto test = run.board.test();
  if (!test) return "";
  const ratings::SprtSettings& settings = *run.event.plan.play.sprt;
  const double progress =
      100 * test->llr / (test->llr < 0 ? -test->lower_bound : test->upper_bound);
  if (run.event.session.cutechess_lines) {
    return fmt::format(
        "SPRT: llr {:.3f} ({:.1f}%), lbound {:.2f}, ubound {:.2f}{}\n", test->llr, progress,
        test->lower_bound, test->upper_bound,
        run.board.decided() ? fmt::format(" - {} was accepted", to_string(test->decision)) : "");
  }
  return fmt::format("LLR: {:.2f} ({:.1f}%) ({:.2f}, {:.2f}) [{:.2f}, {:.2f}]\n", test->llr,
                     progress, test->lower_bound, test->upper_bound, settings.elo0, settings.elo1);
}

}  // namespace

std::string duration_text(double seconds) {
  const auto whole = static_cast<std::int64_t>(std::min(seconds, 1e15));
  return fmt::format("{:02}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60);
}

std::string plan_text(const RunState& run) {
  const OpenEvent& event = run.event;
  const EventPlan& plan = event.plan;
  std::string text = fmt::format("Event {} in {}, seed {}\n", printable(event.record.name),
                                 printable(event.store->path().string()), plan.seed);
  using enum TextTable::Align;
  TextTable players({{"Player", left}, {"Limits", left}, {"Command", left}});
  for (std::size_t i = 0; i < plan.players.size(); ++i) {
    const EngineSettings& engine = plan.players[i].engine;
    players.add_row({event.players[i].label, engine.search_limits_text(), engine.command_line()});
  }
  Words variants;
  for (const VariantRecord& variant : event.variants) variants.push_back(printable(variant.label));
  text += players.text();
  text += fmt::format("{} of {}, with {}\n", plan.play.format.gauntlet ? "Gauntlet" : "Round robin",
                      fmt::join(variants, ", "), openings_in_words(plan));
  for (const Directive& rule : directives_of(plan.play)) {
    const auto ends_early = {"resign", "draw", "maxmoves", "tables", "sprt"};
    if (std::ranges::count(ends_early, rule.flag) == 0) continue;
    text += fmt::format("-{} {}\n", rule.flag, fmt::join(rule.words, " "));
  }
  text += plan.open_ended() ? "Until the test is decided"
                            : fmt::format("{}, {}", counted(plan.stages.back().rounds, "round"),
                                          counted(event.record.planned_games, "game"));
  if (const auto& shard = event.session.shard) {
    text += fmt::format(", {} of them in shard {}/{}", run.share, shard->index, shard->count);
  }
  if (run.share_done > 0) text += fmt::format(", {} stored already", run.share_done);
  return text + fmt::format(", {} at a time\n", event.session.concurrency);
}

std::string finished_line(const RunState& run, const GameEnded& game) {
  std::string reason = reason_in_words(run, game);
  std::ranges::replace(reason, '{', '(');
  std::ranges::replace(reason, '}', ')');
  return fmt::format("Finished game {} ({} vs {}): {} {{{}}}\n", game.fixture.number,
                     run.name(game.fixture.p1), run.name(game.fixture.p2),
                     score_text(game.record.result), reason);
}

std::string score_line(const RunState& run) {
  const Tally& tally = run.board.tallies()[0];
  return fmt::format("Score of {} vs {}: {} - {} - {}  [{:.3f}] {}\n", run.name(0), run.name(1),
                     tally.wins, tally.losses, tally.draws,
                     finite_ratio(tally.points(), tally.games()), tally.games());
}

std::string match_lines(const RunState& run) {
  const Scoreboard& board = run.board;
  const Tally& tally = board.tallies()[0];
  const auto& players = run.event.plan.players;
  std::string limits = players[0].engine.search_limits_text();
  if (const auto other = players[1].engine.search_limits_text(); other != limits) {
    limits += " - " + other;
  }
  std::string text = fmt::format("Results of {} vs {} ({}):\n", run.name(0), run.name(1), limits);
  text += estimate_lines(run);
  text += fmt::format("Games: {}, Wins: {}, Losses: {}, Draws: {}, Points: {:.1f} ({:.2f} %)\n",
                      tally.games(), tally.wins, tally.losses, tally.draws, tally.points(),
                      100 * finite_ratio(tally.points(), tally.games()));
  if (board.in_pairs()) {
    text += fmt::format("Ptnml(0-2): [{}], WL/DD Ratio: {:.2f}\n", fmt::join(board.counts(), ", "),
                        finite_ratio(board.counts()[2] - board.twice_drawn(), board.twice_drawn()));
  }
  text += test_line(run);
  const std::string_view remark = ratings::remark(ratings::estimate_match(board.counts()).spread);
  return board.samples() == 0 || remark.empty() ? text : fmt::format("{}{}\n", text, remark);
}

std::string standings_text(const RunState& run, std::size_t most_rows) {
  const std::vector<Tally>& tallies = run.board.tallies();
  const auto score = [&](int player) {
    return finite_ratio(tallies[player].points(), tallies[player].games());
  };
  std::vector<int> order(tallies.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), score);
  order.resize(std::min(order.size(), most_rows));
  TextTable table({{"Rank"},
                   {"Name", TextTable::Align::left},
                   {"Games"},
                   {"Points"},
                   {"Score"},
                   {"Wins"},
                   {"Draws"},
                   {"Losses"},
                   {"Forfeits"}});
  for (int rank = 0; const int player : order) {
    const Tally& tally = tallies[player];
    table.add_row({fmt::to_string(++rank), run.event.players[player].label,
                   fmt::to_string(tally.games()), fmt::format("{:.1f}", tally.points()),
                   fmt::format("{:.1f}%", 100 * score(player)), fmt::to_string(tally.wins),
                   fmt::to_string(tally.draws), fmt::to_string(tally.losses),
                   fmt::to_string(run.board.forfeits()[player])});
  }
  return table.text();
}

std::string progress_report(const RunState& run) {
  const std::string rule = std::string(50, '-') + '\n';
  const std::size_t players = run.event.players.size();
  return rule + (players == 2 ? match_lines(run) : standings_text(run, players)) + rule;
}

std::string verdict_line(const RunState& run) {
  const auto& test = run.event.record.sprt;
  if (!test) return "";
  const std::string bounds = fmt::format("SPRT ([{:.2f}, {:.2f}])", test->elo0, test->elo1);
  const std::string unit = fmt::format("The bounds are in {} Elo.\n", test->model);
  if (test->verdict.empty()) return fmt::format("{} is undecided\n{}", bounds, unit);
  return fmt::format("{} completed - {} was accepted\n{}", bounds, test->verdict, unit);
}

}  // namespace tiaojia::arena
