// An exam that grows by players and by positions.
#include "tests/arena/exam/exam_fixture.hpp"

namespace tiaojia::test {
namespace {

class ExamCheckpoints : public ExamTest {
 protected:
  /// Overwrites the bot's one weight, which is the index of the move that it plays.
  std::string checkpoint(int weight) const {
    dir.write("weight", std::to_string(weight));
    return python_bot("net",
                      "moves = words[words.index('searchmoves') + 1:]; "
                      "say('bestmove ' + moves[int(open('weight').read()) % len(moves)])") +
           "name=net depth=1 ";
  }
};

TEST_F(ExamCheckpoints, ANewOneIsComparedWithTheEarlierOnes) {
  const auto first = exam("-event curve -positions 30" + checkpoint(-1))["results"][0];
  const auto both = exam("-event curve" + checkpoint(-2));
  EXPECT_EQ(value("SELECT count(*) FROM answers"), "60");
  ASSERT_EQ(both["results"].size(), 2U);
  EXPECT_EQ(both["results"][0], first);
  Rows gained;
  Rows lost;
  for (int i = 0; const auto& answer : both["results"][1]["answers"]) {
    if (answer["right"] != first["answers"][i++]["right"])
      (answer["right"] == true ? gained : lost).push_back(answer["fen"]);
  }
  ASSERT_EQ(both["changes"].size(), 1U);
  const auto& change = both["changes"][0];
  EXPECT_EQ(change["player"], "net#2");
  EXPECT_EQ(change["other"], "net");
  EXPECT_EQ(change["gained"], gained);
  EXPECT_EQ(change["lost"], lost);
  EXPECT_DOUBLE_EQ(change["difference"], (std::ssize(gained) - std::ssize(lost)) / 30.0);
  EXPECT_THAT(arena("resume", 0).out,
              AllOf(HasSubstr("Lost by net#2 since net:"), HasSubstr(lost.at(0))));
}

TEST_F(ExamCheckpoints, OneInAnEventOfItsOwnIsComparedWithItsNamesakes) {
  exam("-event monday -positions 9" + checkpoint(-1) + mock("other") + "depth=1");
  exam("-event elsewhere -positions 9 -variant wulu" + checkpoint(-3));
  const auto later = exam("-positions 12" + checkpoint(-2));
  EXPECT_EQ(later["results"].size(), 1U);
  ASSERT_EQ(later["changes"].size(), 1U);
  EXPECT_EQ(later["changes"][0]["event"], "monday");
  EXPECT_EQ(later["changes"][0]["positions"], 9);
}

TEST_F(ExamCheckpoints, MorePositionsAreAskedOnlyOfThoseWhoAreNamed) {
  exam("-event e -positions 4" + checkpoint(-1));
  const auto grown = exam("-event e -positions 6" + checkpoint(-2));
  EXPECT_EQ(grown["results"][0]["positions"], 4);
  EXPECT_EQ(grown["changes"][0]["positions"], 4);
  EXPECT_THAT(arena("list", 0).out, ContainsRegex("10/10 +finished"));
  EXPECT_EQ(exam("-event e" + checkpoint(-1))["results"][0]["positions"], 6);
  EXPECT_EQ(value("SELECT count(*) FROM answers"), "12");
  EXPECT_THAT(arena("exam -event e -positions 5" + checkpoint(-1), 1).err,
              HasSubstr("-positions was 6"));
}

TEST_F(ExamCheckpoints, WithdrawingOneLeavesItsNameFree) {
  exam("-event e -positions 2" + checkpoint(-1) + mock("other") + "depth=1");
  arena("withdraw -event e -player net@exam", 0);
  EXPECT_THAT(arena("exam -event e" + checkpoint(-1), 0).err, HasSubstr("has been withdrawn"));
  EXPECT_EQ(exam("-event e" + checkpoint(-2))["results"][1]["name"], "net#2");
}

TEST_F(ExamCheckpoints, ADrawnSuiteGrowsAtItsEnd) {
  const std::string words = "-event e -variant mu-torere" + mock("m") + "depth=1";
  const auto few = exam(words + " -tables . -srand 7 -positions 3")["results"][0];
  const auto more = exam(words + " -positions 8")["results"][0];
  EXPECT_EQ(more["suite"], "seed 7");
  EXPECT_EQ(more["answers"][2], few["answers"][2]);
  EXPECT_EQ(value("SELECT count(DISTINCT position) FROM answers"), "8");
}

TEST_F(ExamCheckpoints, AnEventKeepsItsTask) {
  const std::string words = "-event e -variant waqi" + mock("m") + "depth=1";
  const auto first = exam("-task wins " + words);
  EXPECT_EQ(exam("-event e" + mock("m") + "depth=1"), first);
  EXPECT_THAT(arena("exam -task moves " + words, 1).err, HasSubstr("-task was wins"));
  EXPECT_THAT(arena("standings -event e", 1).err, HasSubstr("is an exam"));
  arena(quick_match() + "-event match", 0);
  EXPECT_THAT(arena("exam -event match" + mock("m"), 1).err, HasSubstr("is not an exam"));
}

TEST_F(ExamCheckpoints, CopiesMergeUnlessTheyHavePartedWays) {
  const std::string words = "-event e -task wins -variant madelinette -positions 3";
  exam(words + checkpoint(-1));
  arena("merge results.db -db behind.db", 0);
  arena("merge results.db -db parted.db", 0);
  const auto both = exam(words + checkpoint(-2));
  arena("merge results.db -db behind.db", 0);
  EXPECT_EQ(nlohmann::json::parse(arena("resume -json -db behind.db", 0).out), both);
  exam(words + mock("other") + "depth=1 -db parted.db");
  EXPECT_THAT(arena("merge parted.db", 1).err, HasSubstr("different players or answers"));
}

TEST_F(ExamCheckpoints, AReportHidesNamesAndWhatPlayersWrote) {
  exam("-positions 3" + mock("secret-name", "at=2 fault=exit") + "depth=1");
  arena("report -o r.html -exclude secret-name@exam", 0);
  EXPECT_THAT(read_file(dir / "r.html"),
              AllOf(HasSubstr(R"("fault":"crash")"), Not(ContainsRegex("secret-name|last words"))));
}

TEST_F(ExamCheckpoints, AFolderOfEntrantsIsExaminedOnce) {
  std::filesystem::create_directory(dir / "bots");
  std::filesystem::permissions(dir.write("bots/ana", "#!/bin/sh\n" + mock_command()),
                               std::filesystem::perms::owner_all);
  const std::string words = "-event e -engines bots -no-sandbox -each depth=1 -positions 2";
  const auto first = exam(words);
  EXPECT_EQ(exam(words), first);
}

}  // namespace
}  // namespace tiaojia::test
