#pragma once

#include <nlohmann/json.hpp>
#include <string>

#include "arena/base/words.hpp"
#include "engine/rules/moves.hpp"
#include "engine/solver/tablebase.hpp"
#include "tests/arena/support/fixture.hpp"

namespace tiaojia::test {

class ExamTest : public ArenaTest {
 protected:
  nlohmann::json exam(const std::string& words) const {
    return nlohmann::json::parse(arena("exam -json " + words, 0).out);
  }

  static std::string ours(const std::string& keys) {
    return " -engine " + shell_quoted("cmd=" + engine_program()) + " " + keys + " ";
  }

  /// A game of six pieces on sixteen points, with extra turns.
  static std::string small_game() { return source_path("tests/release_1/solver/small.toml"); }

  /// Solves it into the folder t, and gives the flags for both.
  std::string solve_small_game() const {
    const Finished run = run_program(
        {engine_program(), "solve", "--variant-file", small_game(), "--out", dir / "t"});
    EXPECT_EQ(run.status, 0) << run.err;
    return " -tables t -variant-file " + shell_quoted(small_game()) + " ";
  }
};

/// Straight from the table, with none of the arena's code.
inline Value value_by_table(const Variant& variant, const Tablebase& tables,
                            const Position& position, Move move) {
  const Position next = play(variant, position, move);
  Value value = tables.value(next);
  if (value.verdict == Verdict::draw) return value;
  if (next.side != position.side)
    value.verdict = static_cast<Verdict>(-static_cast<int>(value.verdict));
  return {value.verdict, value.plies + 1};
}

}  // namespace tiaojia::test
