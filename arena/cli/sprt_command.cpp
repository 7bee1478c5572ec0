#include <fmt/format.h>

#include <fmt/ranges.h>
#include <CLI/CLI.hpp>
#include <cmath>
#include <memory>
#include <nlohmann/json.hpp>

#include "arena/base/errors.hpp"
#include "arena/base/unicode.hpp"
#include "arena/base/words.hpp"
#include "arena/cli/command.hpp"
#include "arena/cli/print.hpp"
#include "arena/display/run_text.hpp"
#include "arena/settings/flags.hpp"
#include "arena/standings/match_count.hpp"
#include "ratings/match_estimate.hpp"
#include "ratings/sprt.hpp"

namespace tiaojia::arena {
namespace {

struct SprtFlags {
  Words counts;
  Words events;
  Words settings;
  std::string expected;
  bool json = false;
};

struct TestedMatch {
  ratings::SprtSettings test;
  MatchTotals totals{};
  Words players{};  ///< None for -counts.
};

/// Takes "[3, 40, 210, 55, 4]" too, as the Ptnml line shows it.
std::vector<std::uint64_t> parse_sprt_counts(const Words& words) {
  std::vector<std::uint64_t> counts;
  for (const std::string& word : words) {
    for (const std::string_view count : split_at(word, ",[] ")) {
      try {
        counts.push_back(parse_integer(count, 0, ratings::max_count));
      } catch (const UsageError& error) {
        throw UsageError(fmt::format("-counts: {}", error.what()));
      }
    }
  }
  if (counts.size() == 3 || counts.size() == 5) return counts;
  throw UsageError(fmt::format(
      "-counts takes five numbers for pairs, or three for losses, draws and wins, not {}",
      counts.size()));
}

/// Parses the words as `run` parses -sprt. The event's stored test, if any, supplies the defaults.
ratings::SprtSettings parse_sprt_words(const Words& words, const EventRecord& event = {}) {
  if (!event.sprt && words.empty()) throw UsageError("give the bounds, such as elo0=0 elo1=5");
  RunSettings settings;
  settings.play.sprt = event.sprt;
  if (!words.empty()) apply_directives(settings, {{"sprt", words}});
  for (const std::string& note : settings.notes) warn(note);
  return *settings.play.sprt;
}

void print_sprt_json(const TestedMatch& match) {
  const auto& [test, totals, players] = match;
  const ratings::SprtResult result = ratings::sprt(totals.evidence, test);
  const ratings::MatchEstimate estimate = ratings::estimate_match(totals.evidence);
  nlohmann::ordered_json object = {{"llr", result.llr},
                                   {"lower_bound", result.lower_bound},
                                   {"upper_bound", result.upper_bound},
                                   {"decision", to_string(totals.verdict.decision)},
                                   {"stuck", nullptr},
                                   {"elo", estimate.elo},
                                   {"elo_error95", estimate.elo_error95},
                                   {"los", estimate.los},
                                   {"nelo", estimate.nelo},
                                   {"nelo_error95", estimate.nelo_error95},
                                   {"score", estimate.score},
                                   {"counts", totals.counts},
                                   {"left_out", totals.left_out()},
                                   {"effective_games", totals.effective_games()},
                                   {"elo0", test.elo0},
                                   {"elo1", test.elo1},
                                   {"alpha", test.alpha},
                                   {"beta", test.beta},
                                   {"model", to_string(test.model)},
                                   {"remark", remark(estimate.spread)}};
  if (!totals.verdict.stuck.empty()) object["stuck"] = totals.verdict.stuck;
  if (!players.empty()) {
    // For stored games, show the same figures as `run`. Only -counts gets fishtest's figures when
    // the confidence interval has zero width.
    object.update({{"elo_error95", estimate.shown_error95()}, {"los", estimate.shown_los}});
    object.update(
        {{"player", players[0]}, {"opponent", players[1]}, {"forfeits", totals.forfeits}});
  }
  print_format("{}\n", object.dump(2));
}

void print_sprt_text(const TestedMatch& match) {
  const auto& [test, totals, players] = match;
  const ratings::SprtResult result = ratings::sprt(totals.evidence, test);
  const ratings::MatchEstimate estimate = ratings::estimate_match(totals.evidence);
  if (!players.empty())
    print_format("{} against {}\n", printable(players[0]), printable(players[1]));
  print_format("Games: {}, {}: [{}]\n",
               players.empty() ? std::llround(totals.effective_games()) : totals.games(),
               totals.in_pairs() ? "Ptnml(0-2)" : "losses, draws, wins",
               fmt::join(totals.counts, ", "));
  print_output(match_remarks(totals));
  if (estimate.spread != ratings::Spread::no_games) {
    print_format("Elo: {} +/- {:.2f}", fixed_text(estimate.elo, 2), estimate.shown_error95());
    if (estimate.spread == ratings::Spread::varied) {
      print_format(", nElo: {} +/- {:.2f}", fixed_text(estimate.nelo, 2),
                   std::max(estimate.nelo_error95, 0.01));
    }
    print_format(", LOS: {:.2f} %\n", 100 * estimate.shown_los);
  }
  if (estimate.spread != ratings::Spread::varied) print_format("{}\n", remark(estimate.spread));
  print_format("LLR: {} ({:.2f}, {:.2f}) [{:.2f}, {:.2f}] in {} Elo\n", fixed_text(result.llr, 2),
               result.lower_bound, result.upper_bound, test.elo0, test.elo1, to_string(test.model));
  if (const auto& [decision, stuck] = totals.verdict;
      decision == ratings::SprtDecision::undecided) {
    print_format("Undecided: {}\n", stuck.empty() ? "continue" : stuck);
  } else {
    print_format("{} is accepted\n", to_string(decision));
  }
}

int run_sprt(SprtFlags flags, const std::string& database) {
  // -counts and -event also consume the KEY=VALUE words after them, so move those back.
  for (Words* list : {&flags.counts, &flags.events}) {
    while (list->size() > 1 && list->back().find('=') != std::string::npos) {
      flags.settings.push_back(list->back());
      list->pop_back();
    }
  }
  RunSettings run;
  if (!flags.expected.empty()) apply_directives(run, {{"expect", {flags.expected}}});
  TestedMatch match;
  if (!flags.counts.empty()) {
    MatchTotals& totals = match.totals;
    totals.counts = parse_sprt_counts(flags.counts);
    totals.evidence.assign(totals.counts.begin(), totals.counts.end());
    match.test = parse_sprt_words(flags.settings);
    totals.verdict.decision = ratings::sprt(totals.counts, match.test).decision;
  } else if (flags.events.empty()) {
    throw UsageError("give -counts, or the -event whose games are to be tested");
  } else {
    Store store(database, Store::Mode::existing);
    std::vector<EventRecord> events;
    for (const std::string& name : flags.events) {
      if (std::ranges::count(events, name, &EventRecord::name) > 0) continue;
      events.push_back(store.require_event(name));
    }
    match.test = parse_sprt_words(flags.settings, events[0]);
    match.totals = test_events(store, events, match.test);
    for (const Participant& player : events[0].players) match.players.push_back(player.label);
  }
  (flags.json ? print_sprt_json : print_sprt_text)(match);
  return match.totals.verdict.exit_status(run.session.expected);
}

}  // namespace

void define_sprt_command(Command& command) {
  const auto given = std::make_shared<SprtFlags>();
  CLI::App& flags = command.flags;
  flags
      .add_option("--counts", given->counts,
                  "Five counts of game pairs that scored 0, 1/2, 1, 3/2 and 2, or three counts of "
                  "losses, draws and wins")
      ->type_name("A,B,C,D,E");
  flags.add_option("--event", given->events, "Count the pairs of these two-player events instead")
      ->type_name("NAME")
      ->excludes("--counts");
  flags
      .add_option("settings", given->settings,
                  "elo0= elo1= [alpha=0.05] [beta=0.05] [model=normalized|logistic]")
      ->type_name("KEY=VALUE");
  flags
      .add_option("--expect", given->expected,
                  "Exit with status 3 unless the test accepts this hypothesis")
      ->type_name("H1|H0");
  flags.add_flag("--json", given->json, "Print JSON");
  command.summary = "Apply the sequential probability ratio test to counts or to stored games";
  command.example =
      "tiaojia-arena sprt -counts 20,310,1200,380,25 elo0=0 elo1=5\n"
      "tiaojia-arena sprt -event new-vs-old elo0=0 elo1=5";
  command.run = [given, &command] { return run_sprt(*given, command.database); };
}

}  // namespace tiaojia::arena
