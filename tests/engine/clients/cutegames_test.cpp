// Replays the order of commands of cutegames, and reads answers as narrowly as it does.
#include <gmock/gmock.h>

#include "engine/rules/catalog.hpp"
#include "engine/rules/game.hpp"
#include "engine/rules/notation.hpp"
#include "engine/support/text.hpp"
#include "tests/support/files.hpp"
#include "tests/support/program.hpp"

namespace tiaojia::test {
namespace {

class CutegamesEngine {
 public:
  explicit CutegamesEngine(const std::string& variant) {
    engine_.send("ugi");
    engine_.read_until("ugiok");
    // Those of its sample settings, which it sends whether they are declared or not.
    for (const char* option : {"ownbook value false", "hash value 1", "debug value false"}) {
      engine_.send(std::string("setoption name ") + option);
    }
    engine_.send("setoption name variant value " + variant);
    await_ready();
  }

  void send(const std::string& line) { engine_.send(line); }

  void await_ready() {
    engine_.send("isready");
    EXPECT_EQ(engine_.read_until("readyok").back(), "readyok");
  }

  std::string query(const std::string& position, const std::string& topic) {
    engine_.send(position);
    return second_of_two_words("query " + topic, "response");
  }

  /// cutegames would wait for ever after a line of any other length.
  std::string second_of_two_words(const std::string& command, const std::string& first) {
    engine_.send(command);
    const std::string line = engine_.read_until(first).back();
    const auto words = split_blanks(line);
    EXPECT_EQ(words.size(), 2U) << line;
    return std::string(words.back());
  }

  int quit() {
    engine_.send("quit");
    return engine_.wait().status;
  }

 private:
  Child engine_{{engine_program()}};
};

const char* truth(bool value) { return value ? "true" : "false"; }

/// With "askturn": true and "gameover": "both". cutegames has no rules; here they check it.
void play_as_cutegames(CutegamesEngine& first, CutegamesEngine& second, Game& game,
                       const std::string& go) {
  std::string position = "position fen " + game.fen();
  first.await_ready();
  second.await_ready();
  first.send("uginewgame");
  second.send("uginewgame");
  first.query(position, "p1turn");
  while (true) {
    const bool first_moves = game.position().side == Side::x;
    first.query(position, "p1turn");
    ASSERT_EQ(first.query(position, "p1turn"), truth(first_moves)) << position;
    CutegamesEngine& mover = first_moves ? first : second;
    mover.await_ready();
    mover.send(position);
    ASSERT_EQ(mover.query(position, "gameover"), truth(game.over())) << position;
    if (game.over()) break;
    ASSERT_EQ((first_moves ? second : first).query(position, "gameover"), "false") << position;
    const std::string move = mover.second_of_two_words(go, "bestmove");
    position += (game.moves().empty() ? " moves " : " ") + move;
    game.play(move);
  }
  for (CutegamesEngine* engine : {&first, &second}) {
    engine->await_ready();
    engine->send(position);
    EXPECT_EQ(engine->query(position, "gameover"), "true");
    EXPECT_EQ(engine->query(position, "result"), to_text(game.outcome().result));
  }
}

/// Plays a game with each kind of limit, and returns how many moves kept the turn.
int extra_turns_in_match(const std::string& name) {
  const VariantPtr variant = builtin_variant(name);
  std::array<CutegamesEngine, 2> engines{CutegamesEngine(name), CutegamesEngine(name)};
  Random random(3);
  int extra_turns = 0;
  int first = 0;
  for (const char* go :
       {"go depth 2", "go nodes 300", "go movetime 1", "go p1time 30 p2time 30 p1inc 1 p2inc 1"}) {
    Position opening = variant->start;
    for (int ply = 0; ply < 3; ++ply) {
      opening = play(*variant, opening, random_move(*variant, opening, random));
    }
    // Near the ply limit, so that no game is long.
    opening.ply = variant->switches.ply_limit - 60;
    Game game(variant, opening);
    play_as_cutegames(engines.at(first), engines.at(1 - first), game, go);
    first = 1 - first;
    for (std::size_t ply = 1; ply < game.positions().size(); ++ply) {
      extra_turns += game.positions()[ply].side == game.positions()[ply - 1].side ? 1 : 0;
    }
  }
  for (CutegamesEngine& engine : engines) EXPECT_EQ(engine.quit(), 0);
  return extra_turns;
}

TEST(Cutegames, PlaysTiaojiaqi) { EXPECT_EQ(extra_turns_in_match("tiaojiaqi"), 0); }

TEST(Cutegames, FollowsTheExtraTurnsOfWumazi) { EXPECT_GT(extra_turns_in_match("wumazi"), 0); }

}  // namespace
}  // namespace tiaojia::test
