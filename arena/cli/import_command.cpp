#include <CLI/CLI.hpp>
#include <memory>

#include "arena/base/console.hpp"
#include "arena/base/text_file.hpp"
#include "arena/cli/command.hpp"
#include "arena/transfer/import.hpp"

namespace tiaojia::arena {
namespace {

int run_import(const std::vector<std::string>& files, const Command& command) {
  // A mistyped name should not leave a new, empty database behind.
  for (const std::string& file : files) {
    if (file != "-" && !std::filesystem::exists(file)) open_input(file);
  }
  Store store(command.database, Store::Mode::create);
  std::string added;
  std::string skipped;
  try {
    store.transaction([&] {
      for (const std::string& file : files) {
        const Imported imported = import_games(store, file, command.encoding);
        added += imported.summary.text(file);
        skipped += imported.skipped.text();
      }
    });
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(std::string("nothing was imported: ") + error.what());
  }
  print_output(added);
  print_error(skipped);
  return 0;
}

}  // namespace

void define_import_command(Command& command) {
  const auto files = std::make_shared<std::vector<std::string>>();
  command.flags.add_option("files", *files, "PGN, CSV or JSON lines (- is standard input)")
      ->type_name("FILE")
      ->required();
  declare_encoding(command);
  command.summary = "Add games from files to the database, skipping those that it already has";
  command.example = "tiaojia-arena import league.pgn -db results.db";
  command.run = [files, &command] { return run_import(*files, command); };
}

}  // namespace tiaojia::arena
