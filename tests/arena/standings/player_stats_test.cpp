#include <nlohmann/json.hpp>

#include "engine/rules/catalog.hpp"
#include "engine/rules/game.hpp"
#include "engine/rules/notation.hpp"
#include "tests/arena/support/fixture.hpp"

namespace tiaojia::test {
namespace {

using Stats = ArenaTest;

/// Checks an exported game by the rules, and returns how many extra turns it had.
int extra_turns_in(const nlohmann::json& row, std::map<std::string, int>& moves_by_player) {
  const VariantPtr variant = builtin_variant("wumazi");
  Game game(variant);
  std::vector<int> movers;
  std::istringstream moves(row["moves"].get<std::string>());
  int extra_turns = 0;
  for (std::string move; moves >> move;) {
    const Side mover = game.position().side;
    movers.push_back(mover == Side::x ? 1 : 2);
    ++moves_by_player[row[mover == Side::x ? "p1" : "p2"]];
    game.play(game.parse_move(move));
    if (game.position().side == mover) ++extra_turns;
  }
  EXPECT_EQ(row["movers"], movers);
  EXPECT_EQ(row["final_position"], to_fen(variant->board, game.position()));
  return extra_turns;
}

TEST_F(Stats, GoToTheRightPlayerAcrossExtraTurns) {
  const Finished run = arena(
      "run" + mock("talker", "style=greedy 'score=cp 1'") + mock("mute") +
          "-each depth=1 -variant wumazi -openings plies=0 -srand 1 -rounds 3 -maxmoves 20 -json",
      0);
  std::map<std::string, int> moves;
  int extra_turns = 0;
  const Rows lines = lines_of(run.out);
  for (std::size_t i = 0;
       const std::string& line : lines_of(arena("export -format jsonl", 0).out)) {
    const auto row = nlohmann::json::parse(line);
    extra_turns += extra_turns_in(row, moves);
    const auto live = nlohmann::json::parse(lines.at(i++));
    EXPECT_EQ(live["movers"], row["movers"]);
    EXPECT_EQ(live["final_position"], row["final_position"]);
  }
  ASSERT_GT(extra_turns, 0);

  const auto stats = nlohmann::json::parse(arena("stats -json", 0).out);
  EXPECT_EQ(nlohmann::json::parse(lines.back())["stats"], stats);
  const auto& talker = stats["players"][0];
  const auto& mute = stats["players"][1];
  EXPECT_EQ(talker["moves"], moves["talker"]);
  EXPECT_EQ(mute["moves"], moves["mute"]);
  EXPECT_EQ(talker["mean_depth"], 3);
  EXPECT_EQ(talker["mean_nodes"], 42);
  EXPECT_TRUE(mute["mean_depth"].is_null());
  EXPECT_GT(mute["mean_seconds"], 0);
  EXPECT_EQ(talker["as_p2"]["wins"].dump(),
            value("SELECT count(*) FROM results WHERE p2 = 'talker' AND result = 'p2win'"));
}

TEST_F(Stats, EndARunAndLeaveOutTheOpening) {
  EXPECT_THAT(arena(quick_match("wulu") + "-openings plies=6 -maxmoves 2 -event e", 0).out,
              ContainsRegex("Player +Moves +ms/move"));
  const auto players =
      nlohmann::json::parse(arena("stats -event e -player b -json", 0).out)["players"];
  ASSERT_EQ(players.size(), 1U);
  EXPECT_EQ(players[0]["moves"], 4);
  EXPECT_EQ(players[0]["endings"]["adjudication"]["draws"], 2);
  EXPECT_THAT(arena("stats -player c").err, HasSubstr("'c'"));
}

}  // namespace
}  // namespace tiaojia::test
