#include "arena/base/words.hpp"
#include "tests/arena/support/fixture.hpp"

namespace tiaojia::test {
namespace {

using Check = ArenaTest;

TEST_F(Check, TheStarterBotPassesAndIsShort) {
  const std::string bot = source_path("docs/examples/starter_bot.py");
  EXPECT_LT(lines_of(read_file(bot)).size(), 60U);
  const std::string line = "check -engine cmd=python3 " + shell_quoted("arg=" + bot);
  EXPECT_THAT(arena(line + " sendmoves=true", 0).out,
              AllOf(HasSubstr("ok   plays legal moves in tiaojiaqi"),
                    HasSubstr("no   query result"), HasSubstr("starter_bot can play")));
  EXPECT_THAT(arena(line, 1).out, HasSubstr("this bot needs sendmoves=true"));
}

TEST_F(Check, OurEngineHasTheOptionalPartsToo) {
  const Finished run =
      arena("check -variant nawanglun -engine " + shell_quoted("cmd=" + engine_program()), 0);
  EXPECT_THAT(run.out, AllOf(HasSubstr("yes  stop"), HasSubstr("yes  isready during a search"),
                             HasSubstr("yes  query result"), HasSubstr("yes  reports a score")));
}

TEST_F(Check, ShowsAnOptionThatIsRefused) {
  const std::string line = "check -variant waqi -engine cmd=tiaojia option.";
  EXPECT_THAT(arena(line + "EvalFile=nowhere", 1).out, ContainsRegex("FAIL gets ready.*nowhere"));
  const Finished run = arena(line + "TablePath=nowhere -db unused.db", 1);
  EXPECT_THAT(run.out, ContainsRegex("FAIL gets ready.*nowhere"));
  EXPECT_THAT(run.err, HasSubstr("-db is ignored"));
}

TEST_F(Check, ReportsEveryFailureWithItsLines) {
  const Finished run =
      arena("check" + mock("bad", "fault=illegal at=3 variants=waqi,madelinette"), 1);
  EXPECT_THAT(lines_starting(run.out, "  FAIL"),
              ElementsAre(HasSubstr("waqi"), HasSubstr("madelinette")));
  EXPECT_THAT(run.out, AllOf(HasSubstr("> position startpos moves"), HasSubstr("< bestmove a1a1")));
}

TEST_F(Check, FindsLatenessAndASecondAnswer) {
  EXPECT_THAT(arena("check -json" + mock("twice", "fault=twice variants=waqi"), 1).out,
              HasSubstr(R"("passed":false,"problem":"it gives a second bestmove")"));
  EXPECT_THAT(arena("check" + mock("slow", "delay=200 variants=waqi") + "tc=0.05", 1).out,
              HasSubstr("FAIL moves in time: no bestmove within 0.05 s"));
}

TEST_F(Check, HintsAtUnflushedOutput) {
  dir.write("bot.py", "import sys\nfor line in sys.stdin: print('ugiok')\n");
  EXPECT_THAT(arena("check -startup-ms 300 -engine cmd=python3 arg=-E arg=bot.py", 1).out,
              HasSubstr("flushed"));
}

}  // namespace
}  // namespace tiaojia::test
