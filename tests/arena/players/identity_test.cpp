// A player or a referee is what it really reads; join and -latest.
#include "tests/arena/support/high_game.hpp"

namespace tiaojia::test {
namespace {

class Identities : public HighGame {
 protected:
  std::string against_five(const std::string& bot) const {
    return "run" + rules + bot + sayer("five", "5");
  }
};

TEST_F(Identities, WeightsThatItFindsByItselfArePartOfIt) {
  const std::string line = against_five(sayer("bot", "$(cat net)"));
  for (const char* weights : {"1", "9", "1"}) {
    dir.write("net", weights);
    dir.write("notes", std::string("never read, ") + weights);
    arena(line, 0);
  }
  dir.write("notes", "other");
  arena(line + "-event e", 0);
  EXPECT_THAT(labels(), ElementsAre("bot", "bot#2", "five"));
  dir.write("net", "2");
  EXPECT_THAT(arena("resume -event e", 1).err, HasSubstr("its file net has other contents"));
  EXPECT_THAT(arena("ratings", 0).out, HasSubstr("bot#2 differs from bot in its files."));
}

TEST_F(Identities, AFolderThatAnOptionNamesIsPartOfItInASandboxToo) {
  const std::string line =
      against_five(sayer("bot", "$(cat data/*.net)") + "option.Data=data") + "-sandbox";
  dir.write("data/a.net", "1");
  arena(line, 0);
  dir.write("data/unread", "");
  arena(line, 0);
  std::filesystem::remove(dir / "data/a.net");
  dir.write("data/b.net", "2");
  arena(line, 0);
  EXPECT_THAT(query("SELECT p1 FROM results WHERE game = 1"),
              testing::UnorderedElementsAre("bot", "bot", "bot#2"));
}

TEST_F(Identities, AModuleCountsByItsSourceWhetherOrNotPythonHasCachedIt) {
  python_bot("bot", "import brain; say('bestmove ' + brain.move)");
  const std::string line = against_five("-engine cmd=/usr/bin/python3 args='-ES bot.py'");
  for (const char* module : {"move = '1'", "", "", "move = '9' # better"}) {
    if (*module != 0) dir.write("brain.py", module);
    arena(line, 0);
  }
  EXPECT_TRUE(std::filesystem::exists(dir / "__pycache__"));
  EXPECT_THAT(labels(), ElementsAre("bot", "bot#2", "five"));
}

TEST_F(Identities, AFileThatItReadsAndWritesIsNoPartOfIt) {
  const std::string line =
      against_five(sayer("bot", "1", "cat log >&2; echo started >>log")) + "-event e -rounds ";
  for (const char* rounds : {"1", "2", "3"}) arena(line + rounds, 0);
  EXPECT_THAT(labels(), ElementsAre("bot", "five"));
}

TEST_F(Identities, AnInterpreterAndItsLibraryAreRecordedAndNoPartOfIt) {
  sayer("bot", "1");
  const std::string line = against_five("-engine cmd=opt/bin/python3 arg=bot.sh");
  for (const std::string release : {"1", "2"}) {
    dir.write("opt/lib/libpython.so.3", "# " + release);
    dir.write_executable("opt/bin/python3",
                         "#!/bin/sh\n. opt/lib/libpython.so.3; exec sh $1 # " + release);
    arena(line, 0);
    const Finished run = arena(std::string(line).append("-event e -rounds ").append(release), 0);
    EXPECT_EQ(run.err.find("python3 has changed") != std::string::npos, release == "2");
  }
  EXPECT_THAT(labels(), ElementsAre("bot", "five"));
  EXPECT_THAT(value("SELECT spec FROM specs"), HasSubstr("opt/lib/libpython.so.3"));
}

TEST_F(Identities, TheInterpreterOfAFirstLineIsNoPartOfItEither) {
  dir.write_executable("opt/bin/python3", read_file("/bin/sh"));
  dir.write_executable("bot", "#!" + dir / "opt/bin/python3" + "\n" + says("1", ". opt/lib/os.py"));
  for (const char* release : {"# 1", "# 2"}) {
    dir.write("opt/lib/os.py", release);
    arena(against_five("-engine cmd=./bot"), 0);
  }
  EXPECT_THAT(labels(), ElementsAre("bot", "five"));
}

TEST_F(Identities, ABotWithWeightsForEachVariantIsOnePlayerInAll) {
  const std::string line =
      "run -each depth=1 -maxmoves 1" + mock("b") +
      python_bot("bot", "open(str(len(position[2].split('/')))).read(); say('bestmove ' + move)");
  for (int rows = 1; rows < 10; ++rows) dir.write(std::to_string(rows), std::to_string(rows));
  for (const char* variant : {"wulu", "waqi"}) arena(line + "-variant " + variant, 0);
  EXPECT_EQ(value("SELECT count(DISTINCT key) FROM specs, json_tree(spec) WHERE key LIKE 'read.%'"),
            "2");
  EXPECT_THAT(labels(), ElementsAre("b", "bot"));
}

TEST_F(Identities, EnginesWithoutNamesAreRecognisedInTheOtherOrder) {
  dir.write_executable("new/bot", says("$(cat new/net)"));
  dir.write("new/net", "2");
  dir.write_executable("old/bot", says("1"));
  arena("run -event e -engine cmd=new/bot -engine cmd=old/bot" + rules, 0);
  arena("run -event e -engine cmd=old/bot -engine cmd=new/bot -rounds 2" + rules, 0);
  EXPECT_THAT(column("standings -event e", "standings", "points"), ElementsAre("4.0", "0.0"));
}

TEST_F(Identities, JoinedPlayersAreOneUntilThatIsUndoneInAMergedCopyToo) {
  arena(against_five(sayer("bot", "1")) + "-event e", 0);
  const std::string line = against_five(sayer("bot", "1", "# a comment"));
  arena(line, 0);
  arena("join -player bot#2 -to bot", 0);
  EXPECT_THAT(arena("join -player bot -to bot#2", 1).err, HasSubstr("are already joined"));
  arena(line + "-event e -rounds 2", 0);
  arena("merge results.db -db copy.db", 0);
  EXPECT_THAT(column("ratings -db copy.db", "players", "games"), ElementsAre("6", "6"));
  arena("join -player bot#2 -undo", 0);
  arena("merge copy.db", 0);
  arena("merge results.db -db copy.db", 0);
  EXPECT_THAT(column("ratings -db copy.db", "players"), testing::Contains("bot#2"));
  EXPECT_THAT(arena("join -player bot#2 -undo", 1).err, HasSubstr("has not been joined"));
  EXPECT_THAT(arena("join -variant hihg -to high", 1).err, HasSubstr("did you mean high"));
}

TEST_F(Identities, AVersionIsShownWhereverItsPlayerIs) {
  arena(against_five(sayer("bot", "1") + "version=r30") + "-event e -pgnout file=run.pgn", 0);
  for (const char* command : {"ratings", "ratings -csv", "ratings -json", "standings -event e",
                              "standings -event e -json", "standings -event e -csv", "export",
                              "export -format csv", "export -format jsonl"})
    EXPECT_THAT(arena(command, 0).out, HasSubstr("r30")) << command;
  arena("import run.pgn -db other.db", 0);
  EXPECT_THAT(column("ratings -db other.db", "players", "version"), ElementsAre("", "r30"));
  EXPECT_EQ(arena("export -db other.db", 0).out, arena("export", 0).out);
}

TEST_F(Identities, AListLastsThroughChangesToItsRefereeAndThirtyVersionsOfABot) {
  const auto play_version = [&](int version) {
    const std::string name = "r" + std::to_string(version);
    arena(against_five(sayer("bot", version < 30 ? "5" : "6", "# " + name) + "version=" + name) +
              "-event " + name,
          0);
  };
  for (int version = 1; version <= 20; ++version) play_version(version);
  dir.write("high.sh", read_file(dir / "high.sh") + "# a comment\n");
  for (int version = 21; version <= 30; ++version) play_version(version);
  EXPECT_THAT(arena("ratings -variant high", 0).out,
              AllOf(HasSubstr("from 40 games"), HasSubstr("There are 2 versions of high")));
  EXPECT_THAT(arena("resume -event r20", 1).err, HasSubstr("its file high.sh has other contents"));

  arena("join -variant high#2 -to high", 0);
  EXPECT_THAT(
      arena("ratings -variant high", 0).out,
      AllOf(HasSubstr("from 60 games (30 pairs) of high\n"), Not(HasSubstr("versions of"))));
  EXPECT_THAT(arena("place -rounds 1 -each depth=1" + sayer("newcomer", "5"), 0).out,
              HasSubstr("from 62 games"));

  dir.write("rules.sh", "better=-lt\n");
  EXPECT_THAT(arena("resume -event r30", 1).err, HasSubstr("its file rules.sh has other contents"));
  arena("run -event low" + rules + sayer("one", "1") + sayer("five", "5"), 0);
  EXPECT_THAT(arena("ratings -variant high", 0).out,
              AllOf(HasSubstr("from 62 games"), HasSubstr("high, high#3")));
  EXPECT_THAT(column("ratings -variant high -latest", "players"),
              ElementsAre("bot#30", testing::_, testing::_));
  EXPECT_THAT(column("ratings -variant high -latest", "players", "version"),
              ElementsAre("r30", "", ""));
  arena("report -o page.html -latest -anchor five=1234.5", 0);
  const std::string page = read_file(dir / "page.html");
  const std::size_t start = page.find('>', page.find("id=\"overview\"")) + 1;
  const auto list =
      nlohmann::json::parse(page.substr(start, page.find("</script>", start) - start))["list"];
  EXPECT_EQ(list["ratings"]["players"].size(), 4U);
  EXPECT_THAT(list.dump(), HasSubstr("\"elo\":1234.5"));

  arena("join -variant high#2 -undo", 0);
  EXPECT_THAT(arena("ratings -variant high", 0).out, HasSubstr("There are 3 versions of high"));
}

}  // namespace
}  // namespace tiaojia::test
