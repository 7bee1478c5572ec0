#pragma once

#include <csignal>
#include <nlohmann/json.hpp>
#include <thread>

#include "engine/support/random.hpp"
#include "tests/arena/support/fixture.hpp"

namespace tiaojia::test {

class Contest : public ArenaTest {
 protected:
  /// Every second player is greedy.
  static std::string field(int players) {
    std::string line = "run -each depth=1 -variant wulu -srand 1 -maxmoves 12 winner=material";
    for (int i = 1; i <= players; ++i)
      line += mock("p" + std::to_string(i), i % 2 == 0 ? "style=greedy" : "");
    return line;
  }
  nlohmann::json standings(const std::string& event) const {
    return nlohmann::json::parse(arena("standings -json -event " + event, 0).out)["standings"];
  }
  Rows ranks(const std::string& event) const {
    Rows rows;
    for (const auto& row : standings(event))
      rows.push_back(row["rank"].dump() + " " + row["name"].get<std::string>());
    return rows;
  }

  void expect_kills_change_nothing(const std::string& event,
                                   const std::string& program = arena_program()) const {
    const auto command = [&](const std::string& line) {
      Arguments words = arena_command(line);
      words[0] = program;
      return words;
    };
    ASSERT_EQ(run_program(command(event + " -db whole.db"), "", dir.path()).status, 0);
    const Rows whole = games_in("whole.db");
    ASSERT_GT(whole.size(), 100U);
    Random random(1);
    for (int kill = 0; kill < 50; ++kill) {
      Child run(command(event + " -event e -concurrency 2 -wait 5000"), dir.path());
      // However fast the machine, a run plays at most two games, and most runs at least one.
      if (kill % 5 != 0) run.read_until(kill % 5 == 1 ? "Started game" : "Finished game");
      std::this_thread::sleep_for(Patience(random.below(kill % 5 == 0 ? 150 : 25)));
      run.signal(SIGKILL);
      ASSERT_EQ(run.wait().status, 128 + SIGKILL);
    }
    EXPECT_LT(games_in("results.db").size(), whole.size());
    EXPECT_GT(games_in("results.db").size(), whole.size() / 5);
    ASSERT_EQ(run_program(command("resume -wait 0"), "", dir.path()).status, 0);
    EXPECT_EQ(games_in("results.db"), whole);
  }
};

}  // namespace tiaojia::test
