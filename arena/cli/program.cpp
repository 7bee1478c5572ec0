#include "arena/cli/program.hpp"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cctype>
#include <cstdio>
#include <string>
#include <vector>

#include "arena/base/errors.hpp"
#include "arena/base/unicode.hpp"
#include "arena/base/words.hpp"
#include "arena/cli/arguments.hpp"
#include "arena/cli/command.hpp"
#include "arena/cli/print.hpp"
#include "engine/support/output.hpp"

namespace tiaojia::arena {

#define TIAOJIA_COMMAND(name) void define_##name##_command(Command&);
#include "commands.inc"
#undef TIAOJIA_COMMAND

namespace {

struct KnownCommand {
  std::string name;
  void (*define)(Command&);
};

std::vector<KnownCommand> known_commands() {
  return {
#define TIAOJIA_COMMAND(name) {#name, define_##name##_command},
#include "commands.inc"
#undef TIAOJIA_COMMAND
  };
}

/// A command's own flags may refer to --db, so that comes first.
void define_with_database(const KnownCommand& known, Command& command) {
  command.flags.add_option("--db", command.database, "The results database (default results.db)")
      ->type_name("FILE");
  known.define(command);
}

void print_program_help() {
  print_format(
      "Referees matches between engines, stores the games and rates the players.\n"
      "Usage: tiaojia-arena COMMAND [FLAGS]\n\nCommands:\n");
  for (const KnownCommand& known : known_commands()) {
    CLI::App flags;
    Command command{flags};
    define_with_database(known, command);
    print_format("  {:<11}{}\n", known.name, command.summary);
  }
  print_format(
      "\nFlags take one dash or two. The default command is 'run'.\n"
      "'tiaojia-arena COMMAND --help' lists a command's flags; --version prints the version.\n"
      "Exit status: 0 done, 1 failed, 2 wrong usage, 3 not the verdict of -expect, 130 "
      "interrupted.\n\n"
      "Example:\n"
      "  tiaojia-arena run -engine cmd=tiaojia name=search \\\n"
      "      -engine cmd=tiaojia name=greedy option.Strategy=greedy -each tc=1+0.01 -rounds 10\n");
}

int run_known_command(const KnownCommand& known, CommandWords words) {
  CLI::App flags("", "tiaojia-arena " + known.name);
  Command command{flags};
  flags.set_version_flag("--version", "tiaojia-arena " TIAOJIA_VERSION);
  define_with_database(known, command);
  flags.description(command.summary);
  std::string example = "Example:\n  ";
  for (const char c : trimmed(command.example)) example.append(1, c).append(c == '\n' ? "  " : "");
  flags.footer(example);
  try {
    parse_arguments(flags, std::move(words));
  } catch (const CLI::Success& request) {
    return flags.exit(request);
  } catch (const CLI::ParseError& error) {
    const auto is_toml = [](const std::string& word) { return word.ends_with(".toml"); };
    const bool stray_event_file = flags.get_option_no_throw("--config") != nullptr &&
                                  std::ranges::any_of(flags.remaining(), is_toml);
    throw UsageError(fmt::format("{}{}", error.what(),
                                 stray_event_file ? "; an event file goes after -config" : ""));
  }
  try {
    return command.run();
  } catch (const Damaged& error) {
    throw std::runtime_error(
        fmt::format("the database {} is damaged: {}", command.database, error.what()));
  } catch (const std::logic_error& error) {
    // Tables that were edited by hand can break any rule that the code relies on.
    throw std::runtime_error(fmt::format("unexpected error ({}); is the database {} damaged?",
                                         error.what(), command.database));
  }
}

/// Removes the command's name from the words and returns it. Returns "" for the general help.
std::string take_command_name(CommandWords& words) {
  if (words.empty()) return "";
  const std::string flag = flag_name_in(words[0]);
  if (words[0] == "help" || flag == "help" || flag == "h") {
    if (words.size() == 1) return "";
    words = {words[1], "--help"};
  } else if (!flag.empty()) {
    return "run";
  }
  std::string name = words[0];
  words.erase(words.begin());
  return name;
}

int run_command_line(CommandWords words) {
  const bool bare = words.empty();
  if (words.size() == 1 && (flag_name_in(words[0]) == "version" || words[0] == "-v")) {
    print_format("tiaojia-arena {}\n", TIAOJIA_VERSION);
    return 0;
  }
  const std::string name = take_command_name(words);
  if (name.empty()) {
    print_program_help();
    return bare ? 2 : 0;
  }
  std::vector<std::string> names;
  for (const KnownCommand& known : known_commands()) {
    if (known.name == name) return run_known_command(known, std::move(words));
    names.push_back(known.name);
  }
  throw UsageError(
      fmt::format("unknown command '{}'{}", printable(name), did_you_mean(name, names)));
}

int report_failure(const std::exception& error, int status) {
  print_error(fmt::format("tiaojia-arena: {}\n", error.what()));
  return status;
}

}  // namespace

int run_program(CommandWords words) {
  try {
    const int status = run_command_line(std::move(words));
    if (status == 0) flush_standard_output();
    return status;
  } catch (const UsageError& error) {
    return report_failure(error, 2);
  } catch (const Interrupted& error) {
    return report_failure(error, 130);
  } catch (const std::exception& error) {
    return report_failure(error, 1);
  }
}

}  // namespace tiaojia::arena
