#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <memory>

#include "arena/base/console.hpp"
#include "arena/base/errors.hpp"
#include "arena/base/output_file.hpp"
#include "arena/base/unicode.hpp"
#include "arena/base/words.hpp"
#include "arena/cli/command.hpp"
#include "arena/standings/results.hpp"
#include "arena/transfer/export.hpp"
#include "engine/support/output.hpp"

namespace tiaojia::arena {
namespace {

struct ExportFlags {
  GameChoice choice;
  std::string format;
  std::string output = "-";
  bool bom = false;
  bool with_withdrawn = false;
  bool with_private = false;
};

GameFormat export_format(const ExportFlags& flags) {
  const std::string ending = lower_case(std::filesystem::path(flags.output).extension().string());
  const std::string name = flags.format.empty() ? ending : "." + lower_case(flags.format);
  if (name == ".csv") return GameFormat::csv;
  if (name == ".jsonl" || name == ".json" || name == ".ndjson") return GameFormat::jsonl;
  if (name == ".pgn" || flags.format.empty()) return GameFormat::pgn;
  throw UsageError(fmt::format("-format is pgn, csv or jsonl, not '{}'", printable(flags.format)));
}

int run_export(const ExportFlags& flags, const std::string& database) {
  const GameFormat format = export_format(flags);
  Store store(database, Store::Mode::existing);
  store.exclude_players(flags.choice.excluded);
  GameFilter filter = filter_for(store, flags.choice);
  filter.with_withdrawn = flags.with_withdrawn;
  for (const EventRecord& event : store.events()) {
    const bool chosen = filter.events.empty() || std::ranges::count(filter.events, event.id) > 0;
    if (!chosen || flags.with_withdrawn ||
        std::ranges::none_of(event.players, [&](const Participant& player) {
          return player.withdrawn && std::ranges::count(store.excluded_players(), player.id) == 0;
        }))
      continue;
    warn(fmt::format(
        "the games of players withdrawn from '{}' are left out; -withdrawn writes them too",
        printable(event.name)));
  }
  std::int64_t count = 0;
  const auto write_games = [&](const TextSink& write) {
    if (flags.bom) write("\uFEFF");
    count = export_games(store, filter, format, flags.with_private, write);
  };
  if (flags.output == "-") {
    write_games([](std::string_view text) {
      print_output(text);
      if (std::ferror(stdout) != 0) flush_standard_output();
    });
    return 0;
  }
  replace_file(flags.output, write_games);
  print_error(fmt::format("Wrote {} to {}\n", counted(count, "game"), printable(flags.output)));
  return 0;
}

}  // namespace

void define_export_command(Command& command) {
  const auto given = std::make_shared<ExportFlags>();
  CLI::App& flags = command.flags;
  flags
      .add_option("--format", given->format,
                  "The format (default: from the output file's extension, or else pgn)")
      ->type_name("pgn|csv|jsonl");
  flags.add_option("-o,--output", given->output, "The file to write (default standard output)")
      ->type_name("FILE");
  flags.add_option("--event", given->choice.events, "Only these events")->type_name("NAME");
  flags.add_option("--variant", given->choice.variants, "Only these variants")
      ->delimiter(',')
      ->type_name("NAME");
  flags.add_option("--exclude", given->choice.excluded, "Leave out these players' games")
      ->type_name("NAME");
  flags.add_flag("--withdrawn", given->with_withdrawn, "Include the games of withdrawn players");
  flags.add_flag("--private", given->with_private,
                 "Include what engines wrote when they forfeited, and renamed players' old names");
  flags.add_flag("--bom", given->bom, "Start with a byte order mark, for a spreadsheet");
  command.summary = "Write the games as PGN, CSV or JSON lines";
  command.example = "tiaojia-arena export -event league -format pgn -o league.pgn";
  command.run = [given, &command] { return run_export(*given, command.database); };
}

}  // namespace tiaojia::arena
