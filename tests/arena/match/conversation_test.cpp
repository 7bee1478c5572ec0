// What the arena says to an engine, and what it makes of the replies.
#include "tests/arena/support/fixture.hpp"

namespace tiaojia::test {
namespace {

class Conversation : public ArenaTest {
 protected:
  const std::string rest = mock("b") + "-each depth=1 -variant wulu -srand 1 -maxmoves 4 ";
};

TEST_F(Conversation, OnlyAnExactScoreIsRecordedOrResignsAGame) {
  const std::string bot = python_bot(
      "bot",
      "say('info depth 5 score cp 7\\ninfo depth 6 score cp -900 lowerbound nodes 9\\n"
      "info score mate -1 upperbound\\ninfo depth 30 currmovenumber 1\\nbestmove ' + move)");
  arena("run" + bot + rest + "-resign movecount=1 score=500", 0);
  EXPECT_THAT(query("SELECT result FROM results"), ElementsAre("draw", "draw"));
  EXPECT_THAT(arena("export", 0).out, ContainsRegex("\\{\\+0.07/5 [0-9.]+s n=9\\}"));
}

TEST_F(Conversation, WhatCameBeforeGoIsNeverItsAnswer) {
  for (const char* on_go :
       {"say('bestmove ' + move); time.sleep(0.03); say('info score cp -900\\nbestmove ' + move)",
        "print('bestmove ' + move, end='\\nbestmove a1', flush=True); time.sleep(0.03); "
        "say('a1')"}) {
    arena("run" + python_bot("bot", on_go) + rest + "-resign movecount=1 score=500", 0);
  }
  EXPECT_THAT(query("SELECT DISTINCT result, plies FROM results"), ElementsAre("draw|8"));
}

TEST_F(Conversation, AForfeitKeepsWhatTheEngineSaidOfIt) {
  const std::string bot = python_bot("bot", "say('info string error: no net\\nbestmove (none)')");
  EXPECT_THAT(arena("run" + bot + rest, 0).out, HasSubstr("it said: error: no net"));
}

TEST_F(Conversation, AnEngineWhoseIsreadyIsSlowIsNotAskedOnItsClock) {
  const std::string bot = python_bot("bot");
  std::string source = read_file(dir / "bot.py");
  dir.write("bot.py", source.insert(source.find("say('readyok')"), "time.sleep(0.1); "));
  arena("run" + bot + mock("b") + "-each depth=1 -variant wulu -games 1 -maxmoves 9 -log file=log",
        0);
  // Twice for each process, and once more in the trial.
  EXPECT_THAT(lines_of(read_file(dir / "log")),
              testing::Contains(ContainsRegex("bot.* <--- isready")).Times(5));
}

TEST_F(Conversation, OptionsAreSentAsUciSays) {
  const std::string bot =
      python_bot("bot", "say('bestmove ' + move)",
                 {"Book type string default x", "Clear Hash type button", "Reset type button",
                  "Goal type combo default max var max var min"});
  arena("run" + bot + "option.Book= 'option.Clear Hash=false' option.Reset=true option.Goal=min" +
            rest + "-log file=log",
        0);
  EXPECT_THAT(
      read_file(dir / "log"),
      AllOf(HasSubstr("setoption name Book value\n"), HasSubstr("setoption name Reset\n"),
            HasSubstr("setoption name Goal value min\n"), Not(HasSubstr("setoption name Clear"))));
}

TEST_F(Conversation, TheMemoryCapIsOnWhatABotReallyUses) {
  const auto reason = [&](const std::string& name, const std::string& deed) {
    arena("run" + python_bot(name, deed + "; time.sleep(0.2); say('bestmove ' + move)") +
              "memory=100" + mock("b") + "-each depth=1 -games 1 -maxmoves 1 -event " + name,
          0);
    return value("SELECT detail FROM game_details ORDER BY game DESC");
  };
  const std::string past_cap = "MB, which is past its memory=";
  EXPECT_THAT(reason("heap", "hog = b'x' * (1 << 30); time.sleep(50)"), HasSubstr(past_cap));
  EXPECT_THAT(reason("shared",
                     "hog = mmap.mmap(-1, 300 << 20); "
                     "[hog.write(bytes(1 << 20)) for _ in range(300)]; time.sleep(50)"),
              HasSubstr(past_cap));
  EXPECT_THAT(reason("family", "os.fork(); os.fork(); hog = b'x' * (40 << 20); time.sleep(50)"),
              HasSubstr(past_cap));
  // As Java and thread stacks do.
  EXPECT_EQ(reason("reserved", "room = mmap.mmap(-1, 1 << 30, mmap.MAP_PRIVATE)"),
            "limit of 1 move");
}

}  // namespace
}  // namespace tiaojia::test
