#pragma once

#include <gmock/gmock.h>

#include <functional>
#include <string>
#include <vector>

#include "tests/support/files.hpp"
#include "tests/support/program.hpp"

namespace tiaojia::test {

using Rows = std::vector<std::string>;
using testing::AllOf;
using testing::ContainsRegex;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

/// " -engine ..." for the mock engine, with its arguments; more keys may follow.
std::string mock(const std::string& name, const std::string& arguments = "");
/// A line of a shell script that runs the mock engine.
std::string mock_command(const std::string& arguments = "");

/// Two sound players whose games are short.
std::string quick_match(const std::string& variant = "madelinette");
/// A file of tests/arena/cases, quoted.
std::string case_file(const std::string& name);

bool eventually(const std::function<bool()>& holds);
Rows lines_starting(const std::string& text, std::string_view prefix);

/// Runs the real arena in a folder of its own. Command lines are split as a shell splits them.
class ArenaTest : public testing::Test {
 protected:
  static Arguments arena_command(const std::string& line);
  Finished arena(const std::string& line) const;
  /// The test fails unless the exit status is that one.
  Finished arena(const std::string& line, int status) const;

  /// " -engine ..." for a Python bot without rules, written to NAME.py. `on_go` runs at each go,
  /// with `move` a legal one and `n` the count; it answers with say(). `options` are declared.
  std::string python_bot(const std::string& name,
                         const std::string& on_go = "say('bestmove ' + move)",
                         const Rows& options = {}) const;
  /// With other words in front, such as those of `env`.
  Finished arena_under(Arguments wrapper, const std::string& line) const;
  /// Both streams are a terminal, and come back as `out`.
  Finished arena_on_terminal(const std::string& line) const;

  /// Each row's columns, parted by '|'.
  Rows query(const std::string& sql, const std::string& database = "results.db") const;
  std::string value(const std::string& sql) const { return query(sql).at(0); }
  /// What decides whether two events hold the same games.
  Rows games_in(const std::string& database) const;
  /// Plays each stored game again by its stored rules.
  void expect_games_replay() const;

  /// The command lines of the live processes that work in the folder.
  Rows processes() const;

  TempDir dir;
};

}  // namespace tiaojia::test
