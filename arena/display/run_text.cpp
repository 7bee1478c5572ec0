#include "arena/display/run_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "arena/base/text_table.hpp"
#include "arena/base/unicode.hpp"
#include "arena/base/words.hpp"
#include "arena/model/flag_words.hpp"
#include "ratings/elo.hpp"
#include "ratings/match_estimate.hpp"

namespace tiaojia::arena {
namespace {

/// Forfeits have the words that scripts look for in the output of fastchess and cutechess-cli.
std::string reason_in_words(const RunSnapshot& run, const JobResult& played) {
  const GameRecord& record = *played.game;
  const bool p1_lost = record.result == GameResult::p2win;
  const std::string loser = name_in(run, p1_lost ? played.job.p1 : played.job.p2);
  const std::string winner = name_in(run, p1_lost ? played.job.p2 : played.job.p1);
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
  const OpeningSettings& openings = run.event.openings;
  if (openings.book.empty())
    return openings.plies == 0 || run.lacks_random_openings ? "the starting position"
                                                            : "random openings";
  std::int64_t size = 0;
  for (const EventVariant& variant : run.event.variants) size += variant.book.size;
  return fmt::format("{} from {}", counted(size, "opening"), printable(openings.book.string()));
}

/// Scripts parse these ratios as numbers, so a zero denominator is replaced by 1.
double finite_ratio(double part, double whole) { return part / std::max(whole, 1.0); }

/// Normalized Elo divides by the spread of the results. If they have none, its interval is made as
/// wide as Elo's, in proportion, so that it claims no lead that Elo's does not.
double shown_nelo_error(const ratings::MatchEstimate& match, double games) {
  if (match.spread == ratings::Spread::varied && match.nelo_error95 >= 0.01)
    return match.nelo_error95;
  return std::max(ratings::z95 * 2 * ratings::elo_per_logit / std::sqrt(games),
                  finite_ratio(std::abs(match.nelo) * match.shown_error95(), std::abs(match.elo)));
}

std::string estimate_lines(const RunSnapshot& run) {
  if (run.match.samples() == 0) return "";
  const ratings::Counts counts = run.match.counts;
  const ratings::MatchEstimate match = ratings::estimate_match(run.match.evidence);
  const double level = 100 * finite_ratio(counts[counts.size() / 2], run.match.samples());
  const double error = std::max(match.shown_error95(), 0.01);
  if (run.event.session.cutechess_lines) {
    const Tally tally = run.match.tally();
    return fmt::format("Elo difference: {} +/- {:.1f}, LOS: {:.1f} %, DrawRatio: {:.1f} %\n",
                       fixed_text(match.elo, 1), std::max(error, 0.1), 100 * match.shown_los,
                       100 * finite_ratio(tally.draws, tally.games()));
  }
  std::string text = fmt::format(
      "Elo: {} +/- {:.2f}, nElo: {} +/- {:.2f}\nLOS: {:.2f} %, DrawRatio: {:.2f} %",
      fixed_text(match.elo, 2), error, fixed_text(match.nelo, 2),
      shown_nelo_error(match, run.match.effective_games()), 100 * match.shown_los, level);
  if (run.match.in_pairs()) {
    text += fmt::format(", PairsRatio: {:.2f}",
                        finite_ratio(counts[3] + counts[4], counts[0] + counts[1]));
  }
  return text + '\n';
}

std::string test_line(const RunSnapshot& run) {
  const auto test = run.test();
  if (!test) return "";
  const ratings::SprtSettings& settings = *run.event.sprt;
  const ratings::SprtDecision decision = run.match.verdict.decision;
  const double progress =
      100 * test->llr / (test->llr < 0 ? -test->lower_bound : test->upper_bound);
  if (run.event.session.cutechess_lines) {
    return fmt::format("SPRT: llr {} ({}%), lbound {:.2f}, ubound {:.2f}{}\n",
                       fixed_text(test->llr, 3), fixed_text(progress, 1), test->lower_bound,
                       test->upper_bound,
                       decision == ratings::SprtDecision::undecided
                           ? ""
                           : fmt::format(" - {} was accepted", to_string(decision)));
  }
  return fmt::format("LLR: {} ({}%) ({:.2f}, {:.2f}) [{:.2f}, {:.2f}]\n", fixed_text(test->llr, 2),
                     fixed_text(progress, 1), test->lower_bound, test->upper_bound, settings.elo0,
                     settings.elo1);
}

}  // namespace

std::string name_in(const RunSnapshot& run, int player) {
  return printable(run.event.players[player].label);
}

std::string duration_text(double seconds) {
  const auto whole = static_cast<std::int64_t>(std::min(seconds, 1e15));
  return fmt::format("{:02}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60);
}

std::string plan_text(const RunSnapshot& run) {
  const EventRecord& event = run.event;
  std::string text = fmt::format("Event {} in {}, seed {}\n", printable(event.name),
                                 printable(run.database), event.seed);
  using enum TextTable::Align;
  TextTable players({{"Player", left}, {"Limits", left}, {"Command", left}});
  for (const Participant& player : event.players)
    players.add_row({player.label, player.engine.search_limits_text(),
                     player.withdrawn ? "(withdrawn)" : player.engine.command_line()});
  Words variants;
  for (const EventVariant& variant : event.variants) variants.push_back(variant.label);
  text += players.text() +
          printable(fmt::format("{} of {}, with {}", run.title, fmt::join(variants, ", "),
                                openings_in_words(run))) +
          '\n';
  for (const std::string& line : run.referees) text += line + '\n';
  for (const auto& [flag, words] : flag_words(event)) {
    const auto ends_early = {"resign", "draw", "maxmoves", "tables", "sprt"};
    if (std::ranges::count(ends_early, flag) > 0)
      text += fmt::format("-{} {}\n", flag, fmt::join(words, " "));
  }
  text += run.progress + run.size;
  if (const auto& shard = run.event.session.shard) {
    text += fmt::format(", {} of them in shard {}/{}", run.share, shard->index, shard->count);
  }
  if (run.share_done > 0) text += fmt::format(", {} stored already", run.share_done);
  const int here = event.session.local_slots();
  if (event.session.workers.empty()) return text + fmt::format(", {} at a time\n", here);
  return text +
         (here > 0 ? fmt::format(", on workers and {} at a time here\n", here) : ", on workers\n");
}

std::string finished_line(const RunSnapshot& run, const JobResult& played) {
  return fmt::format("Finished game {} ({} vs {}): {} {{{}}}\n", played.job.number,
                     name_in(run, played.job.p1), name_in(run, played.job.p2),
                     score_text(played.game->result), reason_in_words(run, played));
}

std::string score_line(const RunSnapshot& run) {
  const Tally& tally = run.players[0].tally;
  return fmt::format("Score of {} vs {}: {} - {} - {}  [{:.3f}] {}\n", name_in(run, 0),
                     name_in(run, 1), tally.wins, tally.losses, tally.draws,
                     finite_ratio(tally.points(), tally.games()), tally.games());
}

std::string match_lines(const RunSnapshot& run) {
  const Tally tally = run.match.tally();
  std::string limits = run.event.players[0].engine.search_limits_text();
  if (const std::string other = run.event.players[1].engine.search_limits_text(); other != limits)
    limits += " - " + other;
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
  const std::string_view remark =
      ratings::remark(ratings::estimate_match(run.match.evidence).spread);
  return run.match.samples() == 0 || remark.empty() ? text : fmt::format("{}{}\n", text, remark);
}

std::string standings_text(const RunSnapshot& run, std::size_t max_rows) {
  if (!run.progress.empty()) return run.progress;
  const auto score = [&](int player) {
    return finite_ratio(run.players[player].tally.points(), run.players[player].tally.games());
  };
  std::vector<int> order(run.players.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), score);
  std::erase_if(order, [&](int player) { return run.event.players[player].withdrawn; });
  order.resize(std::min(order.size(), max_rows));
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
    table.add_row({fmt::to_string(rank), run.event.players[player].label,
                   fmt::to_string(tally.games()), fmt::format("{:.1f}", tally.points()),
                   fmt::format("{:.1f}%", 100 * score(player)), fmt::to_string(tally.wins),
                   fmt::to_string(tally.draws), fmt::to_string(tally.losses),
                   fmt::to_string(run.players[player].forfeits)});
  }
  return table.text();
}

std::string progress_report(const RunSnapshot& run, std::size_t max_rows) {
  const std::string rule = std::string(50, '-') + '\n';
  std::string text = run.players.size() == 2 ? match_lines(run) : standings_text(run, max_rows);
  const std::size_t present = std::ranges::count(run.event.players, false, &Participant::withdrawn);
  if (present > max_rows)
    text += fmt::format("and {}\n", counted(present - max_rows, "more player"));
  return rule + text + rule;
}

std::string match_remarks(const MatchTotals& match) {
  std::string text;
  const auto leave_out = [&](std::int64_t games, std::string_view why) {
    if (games > 0) text += fmt::format("Left out: {} {}\n", counted(games, "game"), why);
  };
  leave_out(match.left_out() - match.replayed - match.voided,
            "without a partner, waiting for earlier games, or past a test's verdict");
  leave_out(match.replayed, "as copies");
  leave_out(match.voided, "for the second player's forfeits");
  if (match.effective_games() + 0.5 < static_cast<double>(match.games())) {
    text += fmt::format("Copies that came by chance are in the score, but all is worth only {}\n",
                        counted(std::llround(match.effective_games()), "game"));
  }
  if (match.seen == 0) return text;
  return text + fmt::format("Forfeits: {} by the first player, {} by the second\n",
                            match.forfeits[0], match.forfeits[1]);
}

std::string verdict_line(const RunSnapshot& run) {
  const auto& test = run.event.sprt;
  if (!test) return "";
  const auto& [decision, stuck] = run.match.verdict;
  return fmt::format("SPRT ([{:.2f}, {:.2f}]) {}\nThe bounds are in {} Elo.\n", test->elo0,
                     test->elo1,
                     decision != ratings::SprtDecision::undecided
                         ? fmt::format("completed - {} was accepted", to_string(decision))
                     : stuck.empty() ? "is undecided"
                                     : fmt::format("is undecided and stuck: {}", stuck),
                     to_string(test->model));
}

}  // namespace tiaojia::arena
