#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <iostream>
#include <memory>

#include "arena/base/errors.hpp"
#include "arena/base/output_file.hpp"
#include "arena/base/unicode.hpp"
#include "arena/base/words.hpp"
#include "arena/cli/command.hpp"
#include "arena/standings/results.hpp"
#include "arena/transfer/export.hpp"

namespace tiaojia::arena {
namespace {

struct ExportFlags {
  GameChoice choice;
  std::string format;
  std::string output = "-";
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
  const GameFilter filter = filter_for(store, flags.choice);
  if (flags.output == "-") {
    export_games(store, filter, format, std::cout);
    return 0;
  }
  std::int64_t count = 0;
  write_output_file(flags.output,
                    [&](std::ostream& out) { count = export_games(store, filter, format, out); });
  std::cerr << fmt::format("Wrote {} to {}\n", counted(count, "game"), printable(flags.output));
  return 0;
}

}  // namespace

void define_export_command(Command& command) {
  const auto given = std::make_shared<ExportFlags>();
  CLI::App& flags = command.flags;
  flags.add_option("--format", given->format, "By default that of the file's ending, or pgn")
      ->type_name("pgn|csv|jsonl");
  flags.add_option("-o,--output", given->output, "The file to write (default standard output)")
      ->type_name("FILE");
  flags.add_option("--event", given->choice.events, "Only these events")->type_name("NAME");
  flags.add_option("--variant", given->choice.variants, "Only these variants")
      ->delimiter(',')
      ->type_name("NAME");
  command.summary = "Write the games as PGN, CSV or JSON lines";
  command.example = "tiaojia-arena export -event league -format pgn -o league.pgn";
  command.run = [given, &command] { return run_export(*given, command.database); };
}

}  // namespace tiaojia::arena
