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
