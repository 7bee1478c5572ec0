#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <nlohmann/json.hpp>
#include <string>

#include "tests/support/files.hpp"
#include "tests/support/program.hpp"

namespace tiaojia::test {

using nlohmann::json;
using testing::HasSubstr;
using testing::Not;

/// A game as a file made only for rating would hold it.
inline std::string pgn_game(const std::string& white, const std::string& black,
                            const std::string& result, const std::string& other_tags = "",
                            const std::string& moves = "") {
  return other_tags + "[White \"" + white + "\"]\n[Black \"" + black + "\"]\n[Result \"" + result +
         "\"]\n\n" + moves + " " + result + "\n\n";
}

/// `white` moves first in all of the games.
inline std::string pgn_games(const std::string& white, const std::string& black, int wins,
                             int draws, int losses, const std::string& other_tags = "") {
  std::string pgn;
  for (int game = 0; game < wins + draws + losses; ++game) {
    const char* result = game < wins ? "1-0" : game < wins + draws ? "1/2-1/2" : "0-1";
    pgn += pgn_game(white, black, result, other_tags);
  }
  return pgn;
}

inline const json& player_in(const json& list, const std::string& name) {
  for (const json& player : list.at("players")) {
    if (player.at("name") == name) return player;
  }
  throw std::runtime_error("the list lacks " + name);
}

/// Runs the real arena in a folder of its own.
class ArenaFolder : public testing::Test {
 protected:
  Finished run(Arguments words, std::string_view input = "") {
    words.insert(words.begin(), arena_program());
    return run_program(words, input, folder.path());
  }

  /// The output of a command that must succeed.
  std::string output(const Arguments& words, std::string_view input = "") {
    const Finished finished = run(words, input);
    EXPECT_EQ(finished.status, 0) << finished.err;
    return finished.out;
  }

  json json_output(Arguments words) {
    words.emplace_back("-json");
    return json::parse(output(words));
  }

  /// The message of a command that must end with that status.
  std::string failure(int status, const Arguments& words) {
    const Finished finished = run(words);
    EXPECT_EQ(finished.status, status) << finished.out << finished.err;
    return finished.err;
  }

  TempDir folder;
};

}  // namespace tiaojia::test
