// What would give a wrong number is refused, or is given the right default.
#include <nlohmann/json.hpp>

#include "tests/arena/support/contest.hpp"

namespace tiaojia::test {
namespace {

class Refusals : public Contest {
 protected:
  /// A bot that answers every option with an error, and plays on without it.
  std::string picky_bot() const {
    dir.write("picky.sh", R"(while read -r word rest; do case $word in
ugi) echo "option name Weights type string default none"; echo ugiok;;
setoption) echo "info string error: cannot load it";;
isready) echo readyok;;
go) echo "bestmove ${rest##* }";;
esac; done)");
    return " -engine cmd=sh arg=picky.sh sendmoves=true depth=1 option.Weights=best ";
  }

  const std::string ours = " -engine cmd=" + engine_program() + " nodes=50 ";
};

TEST_F(Refusals, AnEngineThatRefusesAnOptionCannotPlay) {
  for (const std::string& command : {"run" + mock("other") + "depth=1", std::string("exam")})
    EXPECT_THAT(arena(command + picky_bot(), 1).err, HasSubstr(": reports error: cannot load it"));
  EXPECT_THAT(arena("check" + picky_bot(), 1).out, HasSubstr("cannot load it"));
}

TEST_F(Refusals, AnOptionThatTheStrategyCannotUseIsAnError) {
  const std::string network = source_path("engine/eval/networks/tiaojiaqi.tjn");
  for (const std::string& option : {"EvalFile=" + network, std::string("Skill=3")}) {
    EXPECT_THAT(arena("run" + ours + "option.Strategy=greedy option." + option + ours, 1).err,
                HasSubstr("has no effect on the strategy greedy"));
  }
}

TEST_F(Refusals, ASentenceThatStartsWithAMoveIsNoMove) {
  arena("run" + python_bot("wordy", "say('bestmove ' + move + ' loses, so I play another')") +
            mock("other") + "-each depth=1 -variant wulu",
        0);
  EXPECT_THAT(query("SELECT reason FROM results"), ElementsAre("illegal-move", "illegal-move"));
}

TEST_F(Refusals, ResigningNeedsAScore) {
  EXPECT_THAT(arena(quick_match() + "-resign movecount=3", 2).err,
              HasSubstr("-resign needs a score="));
}

TEST_F(Refusals, APlayerThatFailsItsTrialIsNotMeasured) {
  arena(field(2), 0);
  const std::string broken = mock("broken", "fault=exit best=50") + "depth=1 ";
  for (const std::string& line :
       {"run -sprt elo0=0 elo1=10" + mock("new") + "depth=1" + broken,
        "tune -param P1=0..100" + broken, "place" + broken, "exam" + broken})
    EXPECT_THAT(arena(line, 1).err, HasSubstr("has no move in")) << line;
  EXPECT_EQ(value("SELECT count(*) FROM events"), "1");
}

TEST_F(Refusals, AnExamGivesNoScoreToABotThatCannotBeRestarted) {
  dir.write("bot.sh",
            "echo >>starts; [ $(wc -l <starts) -le 2 ] && exec " + mock_command("fault=exit at=3"));
  const Finished run = arena("exam -positions 10 -engine cmd=sh arg=bot.sh depth=1", 1);
  EXPECT_THAT(run.err, HasSubstr("gets no score"));
  EXPECT_THAT(run.out, IsEmpty());
}

TEST_F(Refusals, APlacingTakesNoPointsFromAnOpponentsForfeits) {
  dir.write("flaky.sh",
            "[ -e failing ] && exec " + mock_command("fault=exit at=2") + "exec " + mock_command());
  arena(field(3) + "-engine cmd=sh arg=flaky.sh -rounds 3", 0);
  arena("withdraw -player p1 -event " + value("SELECT name FROM events"), 0);
  dir.write("failing", "");
  const Finished run = arena("place -event new -error 60 -rounds 40" + mock("new") + "depth=1", 0);
  EXPECT_THAT(run.err, HasSubstr("it keeps forfeiting"));
  EXPECT_EQ(value("SELECT count(*) FROM results WHERE reason = 'crash'"), "0");
  EXPECT_THAT(arena("list", 0).out, Not(HasSubstr("unfinished")));
}

TEST_F(Refusals, APlacingTakesTheSettingsOfMostOfTheList) {
  arena(field(4) + "-event league -rounds 2", 0);
  arena(quick_match("wulu") + "-event smoke -maxmoves 1 -rounds 50", 0);
  arena("tune -param P1=0..100 -rounds 4 -variant wuhua -maxmoves 1" + mock("t", "best=50") +
            "depth=1",
        0);
  const Finished run = arena("place -rounds 2" + mock("new") + "depth=1", 0);
  EXPECT_THAT(run.err, HasSubstr("are those of 'league'"));
  EXPECT_THAT(run.out,
              AllOf(HasSubstr("Placing of wulu"), HasSubstr("-maxmoves 12 winner=material")));
}

TEST_F(Refusals, ATuningThatWasLargelyForfeitedGivesNoValues) {
  const Finished run = arena("tune -param P1=0..100 -rounds 10 -variant wulu -maxmoves 5" +
                                 mock("t", "best=50 fault=exit at=4") + "depth=1",
                             1);
  EXPECT_THAT(run.err, HasSubstr("were forfeited, so the tuning gives no values"));
  EXPECT_THAT(run.out, Not(HasSubstr("Use:")));
}

TEST_F(Refusals, FinalistsAreNotTakenFromAnUnfinishedEvent) {
  arena(field(4) + "-event class -shard 1/2", 0);
  EXPECT_THAT(arena("run -tournament knockout -top 2 -from class", 1).err,
              HasSubstr("is not finished"));
}

TEST_F(Refusals, TheReasonsForPassingOverEntrantsAreShownWhenTooFewAreLeft) {
  std::filesystem::create_directories(dir / "bots/empty");
  dir.write("bots/only.py", "");
  EXPECT_THAT(arena("run -engines bots -each depth=1", 2).err, HasSubstr("has no engine.toml"));
}

TEST_F(Refusals, NamesThatLookAlikeAsFilesGetLogsOfTheirOwn) {
  arena("run" + mock("a/b") + mock("a_b") + mock("a%2Fb") +
            "-each depth=1 -variant waqi -log dir=logs",
        0);
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(dir / "logs"), {}), 3);
}

TEST_F(Refusals, ASecondMergeBringsRenamesAndWithdrawals) {
  arena(field(3) + "-event class", 0);
  arena("merge results.db -db copy.db", 0);
  arena("rename -player p1 -to hidden", 0);
  arena("rename -event class -to spring", 0);
  arena("withdraw -event spring -player p2", 0);
  arena("merge results.db -db copy.db", 0);
  EXPECT_EQ(arena("list -json -db copy.db", 0).out, arena("list -json", 0).out);
  EXPECT_EQ(query("SELECT * FROM results", "copy.db"), query("SELECT * FROM results"));
}

TEST_F(Refusals, AnOlderCopyUndoesNoEdit) {
  arena(field(3) + "-event class", 0);
  arena("merge results.db -db copy.db", 0);
  arena("rename -player p1 -to hidden", 0);
  arena("withdraw -event class -player p2", 0);
  const std::string before = arena("list -json", 0).out;
  arena("merge copy.db", 0);
  EXPECT_EQ(arena("list -json", 0).out, before);
}

}  // namespace
}  // namespace tiaojia::test
