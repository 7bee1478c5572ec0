#include <CLI/CLI.hpp>
#include <memory>

#include "arena/base/console.hpp"
#include "arena/cli/command.hpp"
#include "arena/transfer/merge.hpp"

namespace tiaojia::arena {
namespace {

int run_merge(const std::vector<std::string>& files, const std::string& database) {
  std::vector<std::filesystem::path> sources;
  for (const std::string& file : files) {
    // Opened first, so that a wrong file leaves no new, empty database behind.
    const Store source(file, Store::Mode::existing);
    std::error_code no_target_yet;
    if (std::filesystem::equivalent(file, database, no_target_yet)) {
      print_output(file + ": passed over, since it is the database to merge into\n");
    } else {
      sources.push_back(source.path());
    }
  }
  Store target(database, Store::Mode::create);
  const std::vector<IntakeSummary> summaries = merge_databases(target, sources);
  for (std::size_t i = 0; i < sources.size(); ++i) print_output(summaries[i].text(sources[i]));
  return 0;
}

}  // namespace

void define_merge_command(Command& command) {
  const auto files = std::make_shared<std::vector<std::string>>();
  command.flags.add_option("databases", *files, "The databases to copy into the -db database")
      ->type_name("DB")
      ->required();
  command.summary = "Copy other databases, such as an event's shards, into the database";
  command.example = "tiaojia-arena merge shard-1.db shard-2.db -db results.db";
  command.run = [files, &command] { return run_merge(*files, command.database); };
}

}  // namespace tiaojia::arena
