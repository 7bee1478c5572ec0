#pragma once

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "engine/rules/catalog.hpp"
#include "engine/rules/notation.hpp"
#include "engine/solver/tablebase.hpp"
#include "tests/support/files.hpp"
#include "tests/support/program.hpp"

namespace tiaojia::test {

using nlohmann::json;
using testing::HasSubstr;

inline Arguments solve_command(const TempDir& folder, const Arguments& flags) {
  Arguments command{engine_program(), "solve", "--json", "--out", folder.path()};
  command.insert(command.end(), flags.begin(), flags.end());
  return command;
}

inline json solve(const TempDir& folder, const Arguments& flags) {
  const Finished finished = run_program(solve_command(folder, flags));
  if (finished.status != 0) throw std::runtime_error(lines_of(finished.err).back());
  return json::parse(finished.out);
}

inline std::string refusal(const TempDir& folder, const Arguments& flags) {
  const Finished finished = run_program(solve_command(folder, flags));
  EXPECT_EQ(finished.status, 1);
  return finished.err;
}

// The large tables take hours in all, so tests use them only if TIAOJIA_TABLES names their folder.
inline std::string large_tables() {
  const char* folder = std::getenv("TIAOJIA_TABLES");  // NOLINT(concurrency-mt-unsafe)
  return folder != nullptr ? folder : "";
}
constexpr const char* needs_large_tables = "TIAOJIA_TABLES names no folder of the large tables";

inline std::string release_1_path(const std::string& name = "") {
  return source_path("tests/release_1/solver/" + name);
}

// Crowded small boards reach what four pieces cannot: long chains, and sets of many words.
// They have four, two, eight and eight symmetries, and lines of the second meet twice.
inline const std::array<std::string, 4> small_boards{
    "start = 'oooo/4/xxxx x'\n"
    "lines = ['a1 b1 c1 d1', 'a2 b2 c2 d2', 'a3 b3 c3 d3', 'a1 a2 a3', 'b1 b2 b3', 'c1 c2 c3',"
    " 'd1 d2 d3', 'a1 b2 c3', 'a3 b2 c1', 'b1 c2 d3', 'b3 c2 d1']\n",
    "start = 'oooo-/5/xxxx- x'\n"
    "lines = ['a1 b1 c1 d1', 'a2 b2 c2 d2 e2', 'a3 b3 c3 d3', 'a1 a2 a3', 'b1 b2 b3', 'c1 c2 c3',"
    " 'd1 d2 d3', 'a1 b2 c3', 'a3 b2 c1', 'd1 e2 d3']\n",
    "base = 'mu-torere'\n",
    "start = 'oooo/4/4/xxxx x'\n"
    "lines = ['a1 b1 c1 d1', 'a2 b2 c2 d2', 'a3 b3 c3 d3', 'a4 b4 c4 d4', 'a1 a2 a3 a4',"
    " 'b1 b2 b3 b4', 'c1 c2 c3 c4', 'd1 d2 d3 d4', 'a1 b2 c3 d4', 'a4 b3 c2 d1']\n"};

// The keys of a variant file for one of those boards.
inline std::string random_mix(const std::string& board, Random& random) {
  std::string keys = "name = 'mix'\n" + board;
  for (const std::vector<std::string>& choices : std::vector<std::vector<std::string>>{
           {"move = 'slide'", "move = 'step'"},
           {"captures = ['flank', 'carry']", "captures = ['flank', 'carry']",
            "captures = ['flank', 'carry', 'push']", "captures = ['push']"},
           {"", "", "chain = true", "captured = 'remove'"},
           {"", "clear = 'ends'", "clear = 'line'"},
           {"", "carry_last_two = false"},
           {"", "spare_last = true"},
           {"", "extra_turn = true"},
           {"", "traps = ['a1', 'a3']", "traps = ['b2']"},
           {"guarded = []", "guarded = []", "guarded = ['b2', 'c2']"},
           {"", "leap_from = ['a2']\nleap_line = ['a2', 'b2', 'c2']"}}) {
    keys += random.pick(choices) + "\n";
  }
  return keys;
}

}  // namespace tiaojia::test
