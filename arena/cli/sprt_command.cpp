#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <memory>
#include <nlohmann/json.hpp>
#include <numeric>

#include "arena/base/errors.hpp"
#include "arena/base/unicode.hpp"
#include "arena/base/words.hpp"
#include "arena/cli/command.hpp"
#include "arena/cli/print.hpp"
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
  bool json = false;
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

/// As `run` reads -sprt, starting from the stored test if there is one.
ratings::SprtSettings parse_sprt_words(const Words& words,
                                       const std::optional<SprtRecord>& stored) {
  if (!stored && words.empty()) throw UsageError("give the bounds, such as elo0=0 elo1=5");
  RunSettings settings;
  if (stored) settings.play.sprt = stored->settings();
  if (!words.empty()) apply_directives(settings, {{"sprt", words}});
  for (const std::string& note : settings.notes) warn(note);
  return *settings.play.sprt;
}

void print_sprt_json(const StoredMatch& match, const ratings::SprtSettings& test) {
  const ratings::SprtResult result = ratings::sprt(match.totals.counts, test);
  const ratings::MatchEstimate estimate = ratings::estimate_match(match.totals.counts);
  nlohmann::ordered_json object = {{"llr", result.llr},
                                   {"lower_bound", result.lower_bound},
                                   {"upper_bound", result.upper_bound},
                                   {"decision", to_string(result.decision)},
                                   {"elo", estimate.elo},
                                   {"elo_error95", estimate.elo_error95},
                                   {"los", estimate.los},
                                   {"nelo", estimate.nelo},
                                   {"nelo_error95", estimate.nelo_error95},
                                   {"score", estimate.score},
                                   {"counts", match.totals.counts},
                                   {"left_out", match.totals.left_out},
                                   {"elo0", test.elo0},
                                   {"elo1", test.elo1},
                                   {"alpha", test.alpha},
                                   {"beta", test.beta},
                                   {"model", to_string(test.model)},
                                   {"remark", remark(estimate.spread)}};
  if (!match.player.empty())
    object.update({{"player", match.player}, {"opponent", match.opponent}});
  print_format("{}\n", object.dump(2));
}

void print_sprt_text(const StoredMatch& match, const ratings::SprtSettings& test) {
  const ratings::SprtResult result = ratings::sprt(match.totals.counts, test);
  const ratings::MatchEstimate estimate = ratings::estimate_match(match.totals.counts);
  const bool pairs = match.totals.counts.size() == 5;
  if (!match.player.empty()) {
    print_format("{} against {}\n", printable(match.player), printable(match.opponent));
  }
  print_format(
      "Games: {}, {}: [{}]\n",
      std::reduce(match.totals.counts.begin(), match.totals.counts.end()) * (pairs ? 2 : 1),
      pairs ? "Ptnml(0-2)" : "losses, draws, wins", fmt::join(match.totals.counts, ", "));
  print_output(match.totals.remark());
  if (estimate.spread != ratings::Spread::no_games) {
    print_format("Elo: {} +/- {:.2f}", fixed_text(estimate.elo, 2), estimate.shown_error95());
    if (estimate.spread == ratings::Spread::varied) {
      print_format(", nElo: {} +/- {:.2f}", fixed_text(estimate.nelo, 2),
                   std::max(estimate.nelo_error95, 0.01));
    }
    print_format(", LOS: {:.2f} %\n", 100 * estimate.los);
  }
  if (estimate.spread != ratings::Spread::varied) print_format("{}\n", remark(estimate.spread));
  print_format("LLR: {} ({:.2f}, {:.2f}) [{:.2f}, {:.2f}] in {} Elo\n", fixed_text(result.llr, 2),
               result.lower_bound, result.upper_bound, test.elo0, test.elo1, to_string(test.model));
  if (result.decision == ratings::SprtDecision::undecided) {
    print_format("Undecided: continue\n");
  } else {
    print_format("{} is accepted\n", to_string(result.decision));
  }
}

int run_sprt(SprtFlags flags, const std::string& database) {
  // A list of counts or of events swallows the settings that follow it.
  for (Words* list : {&flags.counts, &flags.events}) {
    while (list->size() > 1 && list->back().find('=') != std::string::npos) {
      flags.settings.push_back(list->back());
      list->pop_back();
    }
  }
  StoredMatch match;
  std::optional<SprtRecord> stored;
  if (!flags.counts.empty()) {
    match.totals.counts = parse_sprt_counts(flags.counts);
  } else if (flags.events.empty()) {
    throw UsageError("give -counts, or the -event whose games are to be tested");
  } else {
    Store store(database, Store::Mode::existing);
    std::vector<EventRecord> events;
    for (const std::string& name : flags.events) {
      if (std::ranges::count(events, name, &EventRecord::name) > 0) continue;
      events.push_back(store.require_event(name));
    }
    match = count_match(store, events);
    stored = events[0].sprt;
  }
  (flags.json ? print_sprt_json : print_sprt_text)(match, parse_sprt_words(flags.settings, stored));
  return 0;
}

}  // namespace

void define_sprt_command(Command& command) {
  const auto given = std::make_shared<SprtFlags>();
  CLI::App& flags = command.flags;
  flags
      .add_option("--counts", given->counts,
                  "Pairs that scored 0, 1/2, 1, 3/2 and 2; or losses, draws and wins")
      ->type_name("A,B,C,D,E");
  flags.add_option("--event", given->events, "Count the pairs of these two-player events instead")
      ->type_name("NAME")
      ->excludes("--counts");
  flags
      .add_option("settings", given->settings,
                  "elo0= elo1= [alpha=0.05] [beta=0.05] [model=normalized|logistic]")
      ->type_name("KEY=VALUE");
  flags.add_flag("--json", given->json, "Print JSON");
  command.summary = "Apply the sequential probability ratio test to counts or to stored games";
  command.example =
      "tiaojia-arena sprt -counts 20,310,1200,380,25 elo0=0 elo1=5\n"
      "tiaojia-arena sprt -event new-vs-old elo0=0 elo1=5";
  command.run = [given, &command] { return run_sprt(*given, command.database); };
}

}  // namespace tiaojia::arena
