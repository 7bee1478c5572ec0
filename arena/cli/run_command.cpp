#include <CLI/CLI.hpp>
#include <memory>

#include "arena/base/errors.hpp"
#include "arena/cli/event_request.hpp"
#include "arena/cli/run_flags.hpp"
#include "arena/settings/event_file.hpp"

namespace tiaojia::arena {

namespace {

/// Returns the file that -config names, or "" if it names none. Accepts fastchess's keys too.
std::string event_file_in(const Words& words, Words& notes) {
  std::string file;
  for (const std::string& word : words) {
    if (word.starts_with("outname=") || word.starts_with("discard=") ||
        word.starts_with("stats=")) {
      notes.push_back("-config " + word + " is ignored: the database holds the event; see resume");
      continue;
    }
    if (!file.empty()) throw UsageError("-config takes one event file");
    file = word.substr(word.starts_with("file=") ? 5 : 0);
    if (file.empty()) throw UsageError("-config names no file");
    if (file.ends_with(".json")) {
      throw UsageError("-config takes an event file in TOML; to go on with an event, use resume");
    }
  }
  return file;
}

}  // namespace

void define_run_command(Command& command) {
  command.summary = "Play an event between engines";
  command.example =
      "tiaojia-arena run -engine cmd=./new name=new -engine cmd=./old name=old \\\n"
      "    -each tc=2+0.02 -variant tiaojiaqi -rounds 500 -concurrency 2 -event new-vs-old";
  const auto event_file = std::make_shared<Words>();
  command.flags.add_option("--config", *event_file, "An event file in TOML; flags override it")
      ->type_name("FILE");
  declare_encoding(command);
  const auto given =
      declare_run_flags(command, [](const Flag& flag) { return is_flag_of("run", flag); });

  command.run = [&command, event_file, given] {
    RunSettings settings{.encoding = command.encoding};
    const std::string path = event_file_in(*event_file, settings.notes);
    if (!path.empty()) apply_directives(settings, read_event_file(path, command.encoding));
    apply_directives(settings, given());
    if (!settings.database.empty() && command.flags.count("--db") == 0)
      command.database = settings.database;
    return run_as_asked("run", settings, command.database, path);
  };
}

}  // namespace tiaojia::arena
