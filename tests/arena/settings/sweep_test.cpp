#include "tests/arena/support/fixture.hpp"

namespace tiaojia::test {
namespace {

using Sweeps = ArenaTest;

TEST_F(Sweeps, MakeAPlayerOfEachCombination) {
  arena("run" + mock("m") +
            "sweep=nodes:10,20 sweep=option.Hash:2,3 -variant waqi -event e -log file=log",
        0);
  EXPECT_THAT(query("SELECT DISTINCT p1 FROM results ORDER BY 1"),
              ElementsAre("m@nodes=10@Hash=2", "m@nodes=10@Hash=3", "m@nodes=20@Hash=2",
                          "m@nodes=20@Hash=3"));
  EXPECT_THAT(read_file(dir / "log"), AllOf(ContainsRegex("nodes=20@Hash=2[^\n]*go[^\n]* nodes 20"),
                                            ContainsRegex("nodes=10@Hash=3[^\n]*Hash value 3")));
  arena("resume -event e", 0);
  EXPECT_EQ(value("SELECT count(*) FROM results"), "12");
}

TEST_F(Sweeps, GiveWayToALaterKeyAndDropNoValue) {
  const auto players = [&](const std::string& words) {
    std::filesystem::remove(dir / "results.db");
    arena("run -variant waqi -maxmoves 1 " + words, 0);
    return query("SELECT name FROM players ORDER BY id");
  };
  EXPECT_THAT(players("-each sweep=depth:1,2" + mock("m") + mock("fixed") + "plies=3"),
              ElementsAre("m@depth=1", "m@depth=2", "fixed"));
  EXPECT_THAT(players("-each depth=1" + mock("a") + "sweep=option.Hash:2,3 option.hash=4" +
                      mock("b") + "sweep=st:1,2 tc=inf"),
              ElementsAre("a", "b@st=1", "b@st=2"));
  EXPECT_THAT(players("-each sweep=tc:8,9" + mock("a") + "tc=inf depth=1" + mock("b")),
              ElementsAre("a", "b@tc=8", "b@tc=9"));
  EXPECT_THAT(players(mock("m") + "depth=1 sweep=arg:a=1,a=2 sweep=arg:b=1"),
              ElementsAre("m@arg=a=1@arg=b=1", "m@arg=a=2@arg=b=1"));
  EXPECT_THAT(players("-engine cmd=tiaojia name=t depth=1 sweep=option.EvalFile:,none"),
              ElementsAre("t@EvalFile=", "t@EvalFile=none"));
}

TEST_F(Sweeps, NameWhatIsWrong) {
  for (const auto& [sweep, cause] : {std::pair("nodes", "KEY:A,B"),
                                     {"name:a,b", "KEY:A,B"},
                                     {"nodes:", "no value"},
                                     {"nodes:1,1", "twice"},
                                     {"nodes:1,many", "many"}}) {
    EXPECT_THAT(arena("run" + mock("m") + "sweep=" + sweep, 2).err, HasSubstr(cause));
  }
}

}  // namespace
}  // namespace tiaojia::test
