#pragma once

#include <functional>
#include <memory>
#include <string>

namespace CLI {
class App;
}

namespace tiaojia::arena {

/// One command of the program. A file NAME_command.cpp in this folder adds the command NAME by
/// defining `void define_NAME_command(Command&)`, which fills in the last three members and
/// declares its flags, as "--flag", on `flags`. Users may write them with one dash or two.
struct Command {
  CLI::App& flags;
  std::string database = "results.db";  ///< From -db, which every command takes.
  std::string encoding{};               ///< From -encoding.

  std::string summary{};  ///< One line, for the list of commands.
  std::string example{};  ///< One or more whole command lines, for --help.
  /// Called once the flags are read; returns the exit status. It may throw: see base/errors.hpp.
  std::function<int()> run{};
};

/// For a command that reads users' text files: declares -encoding.
void declare_encoding(Command& command);

/// Declares a flag with one name as its value.
std::shared_ptr<std::string> declare_name(Command& command, const std::string& flag,
                                          const std::string& help, bool required = true);

}  // namespace tiaojia::arena
