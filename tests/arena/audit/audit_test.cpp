#include <map>
#include <nlohmann/json.hpp>

#include "arena/base/words.hpp"
#include "engine/rules/variant_file.hpp"
#include "engine/solver/game_audit.hpp"
#include "tests/arena/support/fixture.hpp"

namespace tiaojia::test {
namespace {

/// The mover's verdict by plain search to the ply limit, with no table and no repetition.
class Minimax {
 public:
  explicit Minimax(const Variant& variant) : variant_(variant) {}

  int of_move(const Position& position, Move move) {
    const Position next = play(variant_, position, move);
    return next.side == position.side ? of(next) : -of(next);
  }

  int of(const Position& position) {
    const auto key = std::tuple(position.own, position.enemy, position.ply);
    if (known_.contains(key)) return known_[key];
    const MoveList legal = legal_moves(variant_, position);
    if (position.enemy == 0) return 1;
    if (!legal.empty() && position.ply >= variant_.switches.ply_limit) return 0;
    int best = -1;
    for (const Move move : legal) best = std::max(best, of_move(position, move));
    return known_[key] = best;
  }

 private:
  const Variant& variant_;
  std::map<std::tuple<Bitboard, Bitboard, int>, int> known_;
};

// Seven plies leave no room for a third repetition, and put many wins past the limit.
TEST(GameAudit, AgreesWithPlainSearchUnderAPlyLimit) {
  for (const std::string rules :
       {"base = 'madelinette'",
        "lines = ['a1 b1 c1 d1', 'a2 b2 c2 d2', 'a1 a2', 'b1 b2', 'c1 c2', 'd1 d2']\n"
        "start = 'o1xo/x1ox x'\nextra_turn = true"}) {
    const VariantPtr variant = parse_variant("name = 'short'\nply_limit = 7\n" + rules);
    const Tablebase tables(variant);
    Minimax search(*variant);
    Random random(1);
    int mistakes = 0;
    for (int played = 0; played < 60; ++played) {
      Game game(variant);
      while (!game.over()) game.play(random_move(*variant, game.position(), random));
      const GameAudit audit = audit_game(game, tables);
      std::optional<std::size_t> last_mistake;
      for (std::size_t i = 0; i < game.moves().size(); ++i) {
        const Position& position = game.positions()[i];
        const MoveAudit& move = audit.moves.at(i);
        const int value = search.of(position);
        const auto is_worse = [&](Move other) { return search.of_move(position, other) < value; };
        ASSERT_EQ(static_cast<int>(move.before.verdict), value);
        ASSERT_EQ(move.is_mistake(), is_worse(game.moves()[i]));
        ASSERT_EQ(move.critical, std::ranges::any_of(legal_moves(*variant, position), is_worse));
        if (!move.is_mistake()) continue;
        ASSERT_FALSE(is_worse(*move.better));
        last_mistake = i;
        ++mistakes;
      }
      ASSERT_EQ(audit.deciding_move(game.outcome().result), last_mistake);
    }
    EXPECT_GT(mistakes, 5) << rules;
  }
}

TEST(GameAudit, BlamesARepetitionOnTheSideThatWasWinning) {
  const VariantPtr variant =
      parse_variant("name = 'few'\nbase = 'wulu'\nstart = 'o4/2x2/1x3/5/x3x x'");
  const Tablebase tables(variant);
  Random random(2);
  int spoiled_wins = 0;
  for (int played = 0; played < 20; ++played) {
    Game game(variant);
    // After two moves each side goes back and forth.
    while (!game.over()) {
      Move move = random_move(*variant, game.position(), random);
      if (game.moves().size() >= 2) {
        const Move last = game.moves().end()[-2];
        if (const Move back{last.to, last.from, no_point}; game.legal_moves().contains(back))
          move = back;
      }
      game.play(move);
    }
    if (game.outcome().ending != Ending::repetition) continue;
    if (tables.value(game.positions().end()[-2]).verdict != Verdict::loss) continue;
    const GameAudit audit = audit_game(game, tables);
    const MoveAudit& allowing = audit.moves.end()[-2];
    EXPECT_EQ(allowing.after.verdict, Verdict::draw);
    EXPECT_FALSE(audit.moves.back().is_mistake());
    if (allowing.before.verdict != Verdict::win) continue;
    EXPECT_EQ(audit.deciding_move(Result::draw), audit.moves.size() - 2);
    ++spoiled_wins;
  }
  EXPECT_GT(spoiled_wins, 0);
}

using Tables = ArenaTest;

std::string perfect_against_mock() {
  return "run -engine " + shell_quoted("cmd=" + engine_program()) +
         " name=perfect option.Strategy=perfect" + mock("random") +
         "-each depth=1 -variant madelinette -openings plies=0 -srand 1 -rounds 5 ";
}

TEST_F(Tables, AuditFindsTheMistakesOfRandomPlayAndNoneOfPerfectPlay) {
  arena(perfect_against_mock() + "-event e", 0);
  arena(quick_match("wulu") + "-maxmoves 1", 0);
  const auto audit = nlohmann::json::parse(arena("audit -tables . -json", 0).out);
  const int decisive = std::stoi(value("SELECT count(*) FROM results WHERE result != 'draw'"));
  ASSERT_GT(decisive, 0);
  EXPECT_EQ(audit["players"][0]["name"], "perfect");
  EXPECT_EQ(audit["players"][0]["accuracy"], 1.0);
  EXPECT_EQ(audit["players"][1]["draws_thrown"], decisive);
  ASSERT_EQ(audit["games"].size(), 10U);
  for (const auto& game : audit["games"]) {
    ASSERT_EQ(game["deciding"].is_null(), game["result"] == "draw");
    if (game["result"] == "draw") continue;
    EXPECT_EQ(game["deciding"]["player"], "random");
    EXPECT_EQ(game["deciding"]["best_value"], "draw");
  }
  EXPECT_EQ(audit["skipped"][0]["games"], 2);
  EXPECT_THAT(arena("audit -event e", 0).out,
              AllOf(ContainsRegex("random played [a-c1-3]{4} \\(loss [0-9]+\\) "
                                  "instead of [a-c1-3]{4} \\(draw\\)"),
                    ContainsRegex("perfect +10 .* 100.0% +0 +0")));
  EXPECT_THAT(arena("audit -variant wulu -tables .", 1).err,
              HasSubstr("tiaojia solve --variant wulu"));
  EXPECT_THAT(arena("audit -tables tabels", 2).err, HasSubstr("tabels"));
}

TEST_F(Tables, AuditTellsProgressFromMerelyKeepingAWin) {
  const auto audit_of = [&](const std::string& flags) {
    return nlohmann::json::parse(arena("audit -json " + flags, 0).out);
  };
  dir.write("few.toml", "name = 'few'\nbase = 'wulu'\nstart = 'o4/2x2/1x3/5/x3x x'");
  arena("run -engine " + shell_quoted("cmd=" + engine_program()) +
            " name=perfect option.Strategy=perfect" + mock("random") +
            "-each depth=1 -variant-file few.toml -openings plies=0 -srand 1 -maxmoves 8",
        0);
  const auto players = audit_of("")["players"];
  EXPECT_EQ(players[0]["progress"], 1.0);
  EXPECT_EQ(players[0]["plies_lost"], 0);
  EXPECT_LT(players[1]["progress"], 0.7);

  const auto games = audit_of("-game 2")["games"];
  ASSERT_EQ(games.size(), 1U);
  EXPECT_EQ(std::to_string(games[0]["moves"].size()),
            value("SELECT plies FROM results WHERE game = 2"));
  int plies_lost = 0;
  for (const auto& move : games[0]["moves"]) {
    const std::string got = move["value"];
    const std::string best = move["best_value"];
    if (got.starts_with("win ")) plies_lost += std::stoi(got.substr(4)) - std::stoi(best.substr(4));
  }
  EXPECT_GT(plies_lost, 0);
  EXPECT_EQ(players[1]["plies_lost"], plies_lost);
  EXPECT_THAT(arena("audit -game 2", 0).out, ContainsRegex("Ply +Player +Move +Value +Better"));
  EXPECT_THAT(arena("audit -game 3", 1).err, HasSubstr("no game 3"));
}

TEST_F(Tables, AdjudicationShortensGamesAndChangesNoResult) {
  const std::string wins = "SELECT game, result FROM results WHERE result != 'draw' ORDER BY 1";
  arena(perfect_against_mock() + "-db whole.db", 0);
  EXPECT_THAT(arena(perfect_against_mock() + "-tables . -db idle.db", 0).err,
              HasSubstr("adjudicates nothing"));
  EXPECT_EQ(games_in("idle.db"), games_in("whole.db"));

  arena(perfect_against_mock() + "-tables . win=1", 0);
  EXPECT_EQ(query(wins), query(wins, "whole.db"));
  EXPECT_THAT(query("SELECT DISTINCT reason FROM results WHERE result != 'draw'"),
              ElementsAre("adjudication"));
  EXPECT_EQ(query("SELECT plies + (result != 'draw') FROM results ORDER BY game"),
            query("SELECT plies FROM results ORDER BY game", "whole.db"));

  arena(perfect_against_mock() + "-tables . draw=2 -db drawn.db", 0);
  EXPECT_THAT(query("SELECT DISTINCT reason, plies FROM results WHERE result = 'draw'", "drawn.db"),
              ElementsAre("adjudication|2"));
}

TEST_F(Tables, AMissingOrDamagedTableIsNamedBeforeAnyGame) {
  const std::string line = quick_match("wulu") + "-tables tables win=5";
  EXPECT_THAT(arena(line, 1).err, HasSubstr("tiaojia solve --variant wulu"));
  dir.write("tables/wulu-10.tjt", "no table");
  EXPECT_THAT(arena(line, 1).err, HasSubstr("wulu-10.tjt"));
  EXPECT_FALSE(std::filesystem::exists(dir / "results.db"));
}

}  // namespace
}  // namespace tiaojia::test
