#include <CLI/CLI.hpp>
#include <memory>

#include "arena/base/errors.hpp"
#include "arena/cli/run_flags.hpp"
#include "arena/runner/runner.hpp"
#include "arena/settings/event_file.hpp"

namespace tiaojia::arena {

void define_run_command(Command& command) {
  command.summary = "Play an event between engines";
  command.example =
      "tiaojia-arena run -engine cmd=./new name=new -engine cmd=./old name=old \\\n"
      "    -each tc=2+0.02 -variant tiaojiaqi -rounds 500 -concurrency 2 -event new-vs-old";
  const auto event_file = std::make_shared<std::string>();
  command.flags.add_option("--config", *event_file, "An event file in TOML; flags override it")
      ->type_name("FILE");
  declare_encoding(command);
  const auto given = declare_run_flags(command, [](const Flag&) { return true; });

  command.run = [&command, event_file, given] {
    RunSettings settings{.encoding = command.encoding};
    std::vector<std::filesystem::path> inputs;
    if (command.flags.count("--config") > 0) {
      const std::string path = event_file->substr(event_file->starts_with("file=") ? 5 : 0);
      if (path.ends_with(".json")) {
        throw UsageError("-config takes an event file in TOML; to go on with an event, use resume");
      }
      apply_directives(settings, read_event_file(path, command.encoding));
      inputs.emplace_back(path);
    }
    apply_directives(settings, given());
    if (!settings.database.empty() && command.flags.count("--db") == 0)
      command.database = settings.database;
    inputs.insert(inputs.end(), settings.variant_files.begin(), settings.variant_files.end());
    inputs.push_back(settings.play.openings.book);
    return run_event(settings.session, command.database, inputs, [&](const HostMaker& make_host) {
      return open_event(settings, command.database, make_host);
    });
  };
}

}  // namespace tiaojia::arena
