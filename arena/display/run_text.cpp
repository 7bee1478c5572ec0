#include "arena/display/run_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "arena/base/text_table.hpp"
#include "arena/base/unicode.hpp"
#include "arena/base/words.hpp"
#include "ratings/elo.hpp"
#include "ratings/match_estimate.hpp"

namespace tiaojia::arena {
namespace {

/// Forfeits have the words that scripts look for in the output of fastchess and cutechess-cli.
std::string reason_in_words(const RunSnapshot& run, const PlayedGame& game) {
  const GameRecord& record = game.record;
  const bool p1_lost = record.result == GameResult::p2win;
  const std::string loser = name_in(run, p1_lost ? game.fixture.p1 : game.fixture.p2);
  const std::string winner = name_in(run, p1_lost ? game.fixture.p2 : game.fixture.p1);
  switch (record.reason) {
    case EndReason::captured:
      return loser + " has no piece left";
    case EndReason::blocked:
      return loser + " is blocked";
    case EndReason::repetition:
      return record.result == GameResult::draw ? "Draw by repetition"
                                               : winner + " wins by repetition";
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
    case EndReason::unknown:
      return (record.result == GameResult::draw ? "Draw" : winner + " wins") +
             (record.detail.empty() ? "" : ": " + record.detail);
    default:
      return record.result == GameResult::draw ? "Draw by the ply limit"
                                               : winner + " wins at the ply limit";
  }
}

std::string openings_in_words(const RunSnapshot& run) {
  const OpeningSettings& openings = run.play.openings;
  if (openings.book.empty())
    return openings.plies == 0 ? "the starting position" : "random openings";
  return fmt::format("{} from {}", counted(run.book_positions, "opening"),
                     printable(openings.book.string()));
}

/// Scripts take these for numbers, so a ratio to nothing is given as if to one.
double finite_ratio(double part, double whole) { return part / std::max(whole, 1.0); }

std::string estimate_lines(const RunSnapshot& run) {
  if (run.match.samples() == 0) return "";
  const ratings::Counts counts = run.match.counts;
  const ratings::MatchEstimate match = ratings::estimate_match(counts);
  const double level = 100 * finite_ratio(counts[counts.size() / 2], run.match.samples());
  const double error = std::max(match.shown_error95(), 0.01);
  if (run.session.cutechess_lines) {
    const Tally& tally = run.match.tally;
    return fmt::format("Elo difference: {} +/- {:.1f}, LOS: {:.1f} %, DrawRatio: {:.1f} %\n",
                       fixed_text(match.elo, 1), std::max(error, 0.1), 100 * match.los,
                       100 * finite_ratio(tally.draws, tally.games()));
  }
  // Normalized Elo divides by the spread of the results, so it needs some.
  const bool varied = match.spread == ratings::Spread::varied;
  const double usual_nelo_error =
      ratings::z95 * 2 * ratings::elo_per_logit / std::sqrt(run.match.tally.games());
  std::string text =
      fmt::format("Elo: {} +/- {:.2f}, nElo: {} +/- {:.2f}\nLOS: {:.2f} %, DrawRatio: {:.2f} %",
                  fixed_text(match.elo, 2), error, fixed_text(match.nelo, 2),
                  varied && match.nelo_error95 >= 0.01 ? match.nelo_error95 : usual_nelo_error,
                  100 * match.los, level);
  if (run.match.in_pairs()) {
    text += fmt::format(", PairsRatio: {:.2f}",
                        finite_ratio(counts[3] + counts[4], counts[0] + counts[1]));
  }
  return text + '\n';
}

std::string test_line(const RunSnapshot& run) {
  const auto test = run.test();
  if (!test) return "";
  const ratings::SprtSettings& settings = *run.play.sprt;
  const double progress =
      100 * test->llr / (test->llr < 0 ? -test->lower_bound : test->upper_bound);
  if (run.session.cutechess_lines) {
    return fmt::format(
        "SPRT: llr {} ({}%), lbound {:.2f}, ubound {:.2f}{}\n", fixed_text(test->llr, 3),
        fixed_text(progress, 1), test->lower_bound, test->upper_bound,
        run.decided() ? fmt::format(" - {} was accepted", to_string(test->decision)) : "");
  }
  return fmt::format("LLR: {} ({}%) ({:.2f}, {:.2f}) [{:.2f}, {:.2f}]\n", fixed_text(test->llr, 2),
                     fixed_text(progress, 1), test->lower_bound, test->upper_bound, settings.elo0,
                     settings.elo1);
}

}  // namespace

std::string name_in(const RunSnapshot& run, int player) {
  return printable(run.players[player].label);
}

std::string duration_text(double seconds) {
  const auto whole = static_cast<std::int64_t>(std::min(seconds, 1e15));
  return fmt::format("{:02}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60);
}

std::string plan_text(const RunSnapshot& run) {
  std::string text = fmt::format("Event {} in {}, seed {}\n", printable(run.event.name),
                                 printable(run.database), run.event.seed);
  using enum TextTable::Align;
  TextTable players({{"Player", left}, {"Limits", left}, {"Command", left}});
  for (const auto& player : run.players)
    players.add_row(
        {player.label, player.limits, player.withdrawn ? "(withdrawn)" : player.command});
  text += players.text();
  text += printable(fmt::format(
              "{} of {}, with {}",
              std::array{"Round robin", "Gauntlet", "Swiss", "Knockout", "Placing", "Tuning"}.at(
                  static_cast<int>(run.play.format.kind)),
              fmt::join(run.variants, ", "), openings_in_words(run))) +
          '\n';
  for (const std::string& line : run.rulings) text += line + '\n';
  text += run.tuned_values;
  text += run.play.format.kind == Format::Kind::placing
              ? fmt::format("Until the error is {:g} Elo", run.play.format.wanted_error)
          : run.play.sprt && run.event.planned_games == 0
              ? "Until the test is decided"
              : fmt::format("{}, {}", counted(run.rounds, "round"),
                            counted(run.event.planned_games, "game"));
  if (const auto& shard = run.session.shard) {
    text += fmt::format(", {} of them in shard {}/{}", run.share, shard->index, shard->count);
  }
  if (run.share_done > 0) text += fmt::format(", {} stored already", run.share_done);
  return text + fmt::format(", {} at a time\n", run.session.concurrency);
}

std::string finished_line(const RunSnapshot& run, const PlayedGame& game) {
  std::string reason = reason_in_words(run, game);
  std::ranges::replace(reason, '{', '(');
  std::ranges::replace(reason, '}', ')');
  return fmt::format("Finished game {} ({} vs {}): {} {{{}}}\n", game.fixture.number,
                     name_in(run, game.fixture.p1), name_in(run, game.fixture.p2),
                     score_text(game.record.result), reason);
}

std::string score_line(const RunSnapshot& run) {
  const Tally& tally = run.players[0].tally;
  return fmt::format("Score of {} vs {}: {} - {} - {}  [{:.3f}] {}\n", name_in(run, 0),
                     name_in(run, 1), tally.wins, tally.losses, tally.draws,
                     finite_ratio(tally.points(), tally.games()), tally.games());
}

std::string match_lines(const RunSnapshot& run) {
  const Tally& tally = run.match.tally;
  std::string limits = run.players[0].limits;
  if (run.players[1].limits != limits) limits += " - " + run.players[1].limits;
  std::string text =
      fmt::format("Results of {} vs {} ({}):\n", name_in(run, 0), name_in(run, 1), limits);
  text += estimate_lines(run);
  text += fmt::format("Games: {}, Wins: {}, Losses: {}, Draws: {}, Points: {:.1f} ({:.2f} %)\n",
                      tally.games(), tally.wins, tally.losses, tally.draws, tally.points(),
                      100 * finite_ratio(tally.points(), tally.games()));
  if (run.match.in_pairs()) {
    text += fmt::format(
        "Ptnml(0-2): [{}], WL/DD Ratio: {:.2f}\n", fmt::join(run.match.counts, ", "),
        finite_ratio(run.match.counts[2] - run.match.twice_drawn, run.match.twice_drawn));
  }
  text += test_line(run);
  const std::string_view remark = ratings::remark(ratings::estimate_match(run.match.counts).spread);
  return run.match.samples() == 0 || remark.empty() ? text : fmt::format("{}{}\n", text, remark);
}

std::string standings_text(const RunSnapshot& run, std::size_t most_rows) {
  if (run.play.format.is_tuning()) return run.tuned_values;
  const auto score = [&](int player) {
    return finite_ratio(run.players[player].tally.points(), run.players[player].tally.games());
  };
  std::vector<int> order(run.players.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), score);
  std::erase_if(order, [&](int player) { return run.players[player].withdrawn; });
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
  int rank = 0;
  for (int place = 0; const int player : order) {
    ++place;
    if (place == 1 || score(player) != score(order[place - 2])) rank = place;
    const Tally& tally = run.players[player].tally;
    table.add_row({fmt::to_string(rank), run.players[player].label, fmt::to_string(tally.games()),
                   fmt::format("{:.1f}", tally.points()),
                   fmt::format("{:.1f}%", 100 * score(player)), fmt::to_string(tally.wins),
                   fmt::to_string(tally.draws), fmt::to_string(tally.losses),
                   fmt::to_string(run.players[player].forfeits)});
  }
  return table.text();
}

std::string progress_report(const RunSnapshot& run) {
  const std::string rule = std::string(50, '-') + '\n';
  const std::size_t players = run.players.size();
  return rule + (players == 2 ? match_lines(run) : standings_text(run, players)) + rule;
}

std::string verdict_line(const RunSnapshot& run) {
  const auto& test = run.event.sprt;
  if (!test) return "";
  const std::string bounds = fmt::format("SPRT ([{:.2f}, {:.2f}])", test->elo0, test->elo1);
  const std::string unit = fmt::format("The bounds are in {} Elo.\n", test->model);
  if (test->verdict.empty()) return fmt::format("{} is undecided\n{}", bounds, unit);
  return fmt::format("{} completed - {} was accepted\n{}", bounds, test->verdict, unit);
}

}  // namespace tiaojia::arena
