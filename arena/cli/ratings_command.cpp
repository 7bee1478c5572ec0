#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <memory>

#include "arena/base/console.hpp"
#include "arena/base/errors.hpp"
#include "arena/base/unicode.hpp"
#include "arena/base/words.hpp"
#include "arena/cli/command.hpp"
#include "arena/cli/list_flags.hpp"
#include "arena/standings/rating_report.hpp"

namespace tiaojia::arena {
namespace {

struct RatingsFlags {
  GameChoice choice;
  std::vector<std::string> pgn_files;
  std::vector<std::string> anchors;
  std::string advantage = "fit";
  std::vector<std::pair<std::string, std::string>> comparisons;
  bool crosstable = false;
  bool latest = false;
  bool json = false;
  bool csv = false;
  bool bom = false;
};

ReportOptions report_options(const RatingsFlags& flags) {
  constexpr std::size_t players_that_fit_a_terminal = 12;
  ReportOptions options{.anchors = parse_anchors(flags.anchors),
                        .comparisons = flags.comparisons,
                        .latest = flags.latest};
  if (!same_ignoring_case(flags.advantage, "fit")) {
    options.advantage = parse_elo(flags.advantage, "-advantage", ratings::max_advantage_elo);
  }
  for (const auto& [player, other] : flags.comparisons) {
    if (other.empty() || player == other) throw UsageError("-compare takes two different players");
  }
  if (!flags.json) options.crosstable_players = players_that_fit_a_terminal;
  if (flags.crosstable) options.crosstable_players = max_crosstable_players;
  return options;
}

int print_ratings(const RatingsFlags& flags, const Command& command) {
  const ReportOptions options = report_options(flags);
  Results results;
  if (flags.pgn_files.empty()) {
    Store store(command.database, Store::Mode::existing);
    results = results_from_store(store, flags.choice);
  } else {
    results = results_from_pgn(flags.pgn_files, command.encoding, flags.choice);
  }
  print_error(results.skipped.text());
  if (results.games.empty()) throw std::runtime_error("there are no games to rate");
  if (flags.crosstable && results.players.size() > max_crosstable_players) {
    throw std::runtime_error(fmt::format("a crosstable is limited to {} players, and there are {}",
                                         max_crosstable_players, results.players.size()));
  }
  const RatingReport report = rate(std::move(results), options);
  if (flags.bom) print_output("\uFEFF");
  print_output((flags.json ? ratings_json : flags.csv ? ratings_csv : ratings_text)(report));
  return 0;
}

}  // namespace

void define_ratings_command(Command& command) {
  const auto given = std::make_shared<RatingsFlags>();
  CLI::App& flags = command.flags;
  flags.add_option("--event", given->choice.events, "Only these events")->type_name("NAME");
  flags.add_option("--variant", given->choice.variants, "Only these variants")
      ->delimiter(',')
      ->type_name("NAME");
  flags.add_option("--pgn", given->pgn_files, "Rate PGN files (- is standard input)")
      ->type_name("FILE")
      ->excludes("--db");
  flags.add_option("--exclude", given->choice.excluded, "Leave out these players' games")
      ->type_name("NAME");
  declare_list_flags(command, given->anchors, given->latest);
  flags.get_option("--latest")->excludes("--pgn");
  flags
      .add_option("--advantage", given->advantage,
                  "The first player's advantage in Elo (default: fit it to the games)")
      ->type_name("fit|N");
  flags
      .add_option("--compare", given->comparisons, "Show the rating difference between two players")
      ->type_name("NAME NAME");
  flags.add_flag("--crosstable", given->crosstable,
                 "Show the crosstable even for more than 12 players");
  flags.add_flag("--json", given->json, "Print JSON");
  flags.add_flag("--csv", given->csv, "Print CSV")->excludes("--json", "--compare", "--crosstable");
  flags.add_flag("--bom", given->bom, "Start with a byte order mark, for a spreadsheet")
      ->needs("--csv");
  declare_encoding(command);
  command.summary = "Print the rating list, from the database or from PGN files";
  command.example =
      "tiaojia-arena ratings -event league -anchor random=0 -compare new old\n"
      "tiaojia-arena ratings -pgn games.pgn -json";
  command.run = [given, &command] { return print_ratings(*given, command); };
}

}  // namespace tiaojia::arena
