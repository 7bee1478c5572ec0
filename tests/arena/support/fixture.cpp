#include "tests/arena/support/fixture.hpp"

#include <fmt/format.h>
#include <sqlite3.h>

#include <chrono>
#include <fstream>
#include <map>
#include <thread>

#include "arena/base/words.hpp"
#include "engine/rules/game.hpp"
#include "engine/rules/notation.hpp"
#include "engine/rules/variant_file.hpp"

namespace tiaojia::test {

std::string mock(const std::string& name, const std::string& arguments) {
  return " -engine " + shell_quoted("cmd=" + test_program("mock-engine")) + " " +
         shell_quoted("name=" + name) + " " + shell_quoted("args=" + arguments) + " ";
}

std::string mock_command(const std::string& arguments) {
  return shell_quoted(test_program("mock-engine")) + " " + arguments + "\n";
}

std::string case_file(const std::string& name) {
  return " " + shell_quoted(source_path("tests/arena/cases/" + name)) + " ";
}

std::string quick_match(const std::string& variant) {
  return "run" + mock("a") + mock("b") + "-each depth=1 -variant " + variant + " ";
}

bool eventually(const std::function<bool()>& holds) {
  const auto deadline = std::chrono::steady_clock::now() + generous;
  while (!holds()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(Patience(5));
  }
  return true;
}

Rows lines_starting(const std::string& text, std::string_view prefix) {
  Rows lines = lines_of(text);
  std::erase_if(lines, [&](const std::string& line) { return !line.starts_with(prefix); });
  return lines;
}

Arguments ArenaTest::arena_command(const std::string& line) {
  Arguments command = arena::shell_split(line);
  command.insert(command.begin(), arena_program());
  return command;
}

Finished ArenaTest::arena(const std::string& line) const {
  return run_program(arena_command(line), "", dir.path());
}

Finished ArenaTest::arena(const std::string& line, int status) const {
  Finished run = arena(line);
  EXPECT_EQ(run.status, status) << line << '\n' << run.out << run.err;
  return run;
}

std::string ArenaTest::python_bot(const std::string& name, const std::string& on_go,
                                  const Rows& options) const {
  std::string declared;
  for (const std::string& option : options) declared += "option name " + option + "\\n";
  dir.write(name + ".py", fmt::format(R"(import mmap, os, sys, threading, time
def say(text): print(text, flush=True)
n = 0
for line in sys.stdin:
    words = line.split()
    if words == ['ugi']: say('{}ugiok')
    if words == ['isready']: say('readyok')
    if words[0] == 'position': position = words
    if words[0] == 'go':
        move, n = words[-1], n + 1
        {}
)",
                                      declared, on_go));
  return fmt::format(" -engine cmd=/usr/bin/python3 args='-IS {}.py' sendmoves=true ", name);
}

Finished ArenaTest::arena_under(Arguments wrapper, const std::string& line) const {
  for (const std::string& word : arena_command(line)) wrapper.push_back(word);
  return run_program(wrapper, "", dir.path());
}

Finished ArenaTest::arena_on_terminal(const std::string& line) const {
  std::string command;
  for (const auto& word : arena_command(line)) command += shell_quoted(word) + " ";
  return Child({"env", "TERM=xterm", "script", "-qec", command, "/dev/null"}, dir.path()).wait();
}

Rows ArenaTest::query(const std::string& sql, const std::string& database) const {
  sqlite3* connection = nullptr;
  sqlite3_open((dir / database).c_str(), &connection);
  sqlite3_busy_timeout(connection, static_cast<int>(generous.count()));
  Rows rows;
  const auto add_row = [](void* all, int count, char** cells, char**) {
    std::string& row = static_cast<Rows*>(all)->emplace_back();
    for (int i = 0; i < count; ++i) {
      row.append(i == 0 ? "" : "|").append(cells[i] != nullptr ? cells[i] : "NULL");
    }
    return 0;
  };
  EXPECT_EQ(sqlite3_exec(connection, sql.c_str(), add_row, &rows, nullptr), SQLITE_OK)
      << sqlite3_errmsg(connection) << " in " << sql;
  sqlite3_close(connection);
  return rows;
}

Rows ArenaTest::games_in(const std::string& database) const {
  return query(
      "SELECT game, pair, variant, p1, p2, result, reason, opening, moves FROM results ORDER BY 1",
      database);
}

void ArenaTest::expect_games_replay() const {
  std::map<std::string, VariantPtr> rules;
  const Rows games = query("SELECT variant, result, reason, plies, opening, moves FROM results");
  EXPECT_THAT(games, Not(IsEmpty()));
  for (const std::string& row : games) {
    const auto cells = arena::split_at(row, "|");
    const std::string label(cells[0]);
    if (!rules.contains(label)) {
      rules[label] =
          parse_variant(value("SELECT definition FROM variants WHERE label = '" + label + "'"));
    }
    Game game(rules[label], parse_fen(rules[label]->board, cells[4]));
    for (const auto move : arena::split_at(cells.at(5))) game.play(move);
    EXPECT_EQ(to_text(game.outcome().result), cells[1]) << row;
    EXPECT_EQ(to_text(game.outcome().ending), cells[2]) << row;
    EXPECT_EQ(std::to_string(game.moves().size()), cells[3]) << row;
  }
}

Rows ArenaTest::processes() const {
  namespace fs = std::filesystem;
  Rows found;
  const fs::path folder = fs::canonical(dir.path());
  for (const auto& entry : fs::directory_iterator("/proc")) {
    std::error_code gone;
    if (fs::read_symlink(entry.path() / "cwd", gone) != folder) continue;
    std::getline(std::ifstream(entry.path() / "cmdline"), found.emplace_back(), '\0');
  }
  return found;
}

}  // namespace tiaojia::test
