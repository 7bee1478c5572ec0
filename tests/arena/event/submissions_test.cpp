// The entrants of -engines: their copies, builds, resubmissions and feedback.
#include "tests/arena/support/high_game.hpp"

namespace tiaojia::test {
namespace {

class Submissions : public HighGame {
 protected:
  Submissions() {
    submit("ant", "3");
    submit("bee", "5");
  }

  void submit(const std::string& name, const std::string& move,
              const std::string& first = "") const {
    dir.write("bots/" + name + ".sh", says(move, first));
  }
  void submit_folder(const std::string& name, const std::string& toml,
                     const std::string& script = says("7")) const {
    dir.write("bots/" + name + "/engine.toml", toml);
    dir.write("bots/" + name + "/bot", script);
  }
  /// `entries` is Python that calls add(name, contents) for each.
  void submit_zip(const std::string& name, const std::string& entries) const {
    const std::string code =
        "import sys, zipfile\nwith zipfile.ZipFile('bots/" + name +
        ".zip', 'w', zipfile.ZIP_DEFLATED) as z:\n add, bot = z.writestr, sys.argv[1]; " + entries;
    ASSERT_EQ(run_program({"/usr/bin/python3", "-ISc", code, says("7")}, "", dir.path()).status, 0);
  }
  Finished update(const std::string& flags = "") const {
    return arena(ladder + "-update " + flags, 0);
  }
  Rows order() const { return column("standings -event e", "standings"); }
  static std::size_t games_of(const Finished& run) {
    return lines_starting(run.out, "Finished game").size();
  }

  const std::string ladder = "run -engines bots -event e" + rules;
};

TEST_F(Submissions, EntrantsAreConfinedAndFrozenUnlessThatIsTurnedOff) {
  submit("ant", "$([ -e " + dir / "bots/bee.sh" + " ] && echo 9 || echo 1)");
  const std::string guards =
      "SELECT spec ->> '$.session.sandbox', spec ->> '$.session.freeze_idle' FROM specs";
  arena(ladder, 0);
  EXPECT_THAT(order(), ElementsAre("bee", "ant"));
  EXPECT_EQ(value(guards), "1|1");
  arena("delete -yes -event e", 0);
  EXPECT_EQ(value("SELECT count(*) FROM copies"), "0");
  arena(ladder + "-no-sandbox", 0);
  EXPECT_THAT(order(), ElementsAre("ant", "bee"));
  EXPECT_THAT(arena(ladder + "-rounds 2", 0).err, HasSubstr("run with your rights"));
  EXPECT_EQ(value(guards), "0|0");
}

TEST_F(Submissions, AnEntrantNamedAfterAModuleDoesNotReplaceItForItsRivals) {
  python_bot("random", "say('bestmove 1')");
  python_bot("cat", "import random; say(f'bestmove {random.choice([9])}')");
  for (const std::string file : {"random.py", "cat.py"})
    std::filesystem::rename(dir / file, dir / ("bots/" + file));
  EXPECT_EQ(arena_under({"env", "PATH=/usr/bin:/bin"}, ladder + "-no-sandbox").status, 0);
  EXPECT_THAT(order(), ElementsAre("cat", "bee", "ant", "random"));
}

TEST_F(Submissions, NothingInTheFolderStopsOrChangesTheEvent) {
  arena(ladder, 0);
  submit("ant", "9");
  submit("cat", "9");
  std::filesystem::remove(dir / "bots/bee.sh");
  EXPECT_THAT(
      arena(ladder + "-rounds 2", 0).err,
      AllOf(HasSubstr("-update takes them in"), HasSubstr("bee plays on as it was stored")));
  std::filesystem::remove_all(dir / "bots");
  arena("merge results.db -db copy.db", 0);
  arena(ladder + "-rounds 3 -db copy.db", 0);
  EXPECT_THAT(column("standings -event e -db copy.db", "standings", "points"),
              ElementsAre("6.0", "0.0"));
}

TEST_F(Submissions, OtherLimitsAreStillRefused) {
  update();
  EXPECT_THAT(arena(ladder + "-update -each nodes=5", 1).err, HasSubstr("its nodes was not set"));
}

TEST_F(Submissions, ABotMayWriteALogIntoItsFolder) {
  submit_folder("cat", "cmd = 'bot'", says("$(echo go >>logs/bot.log && echo 9)"));
  dir.write("bots/cat/logs/bot.log", "from home\n");
  submit("doe", "1");
  for (const std::string flags : {"", "-no-sandbox"}) {
    arena(ladder + "-tournament swiss -rounds 3 " + flags, 0);
    EXPECT_EQ(order().at(0), "cat");
    arena("delete -yes -event e", 0);
  }
  EXPECT_EQ(read_file(dir / "bots/cat/logs/bot.log"), "from home\n");
}

TEST_F(Submissions, AVersionThatComesBackIsOnePlayerAndKeepsItsGames) {
  submit("cat", "4");
  submit("doe", "6");
  for (const std::string format : {"-tournament roundrobin", "-tournament swiss -rounds 3"}) {
    update(format);
    const std::string first = arena("standings -event e", 0).out;
    submit("ant", "9");
    submit("bee", "8");
    EXPECT_EQ(games_of(update(format)), 10U);
    EXPECT_THAT(order(), ElementsAre("ant", "bee", "doe", "cat"));
    submit("ant", "3");
    submit("bee", "5");
    EXPECT_EQ(games_of(update(format)), 0U);
    EXPECT_EQ(arena("standings -event e", 0).out, first);
    EXPECT_THAT(labels(), ElementsAre("ant", "ant#2", "bee", "bee#2", "cat", "doe"));
    arena("delete -yes -event e", 0);
  }
}

TEST_F(Submissions, AFileThatItNeverReadsMakesNoNewVersion) {
  submit_folder("cat", "cmd = 'bot'", says("$(cat net)"));
  dir.write("bots/cat/net", "1");
  update();
  dir.write("bots/cat/README", "");
  EXPECT_EQ(games_of(update()), 0U);
  EXPECT_THAT(arena(ladder, 0).err, Not(HasSubstr("passed over")));
  dir.write("bots/cat/net", "9");
  EXPECT_EQ(games_of(update()), 4U);
}

TEST_F(Submissions, AFailedVersionIsOnRecordOnceAndTheLastOnePlaysOn) {
  update();
  arena("merge results.db -db copy.db", 0);
  submit("bee", "9", "echo $PWD/bee.sh is broken >&2; exit 3");
  submit("cat", "4");
  for (int run = 0; run < 2; ++run)
    EXPECT_THAT(update().err, HasSubstr("bee keeps its previous version, since"));
  EXPECT_THAT(order(), ElementsAre("bee", "cat", "ant"));
  EXPECT_THAT(value("SELECT spec ->> '$.rejections[#-1].reason' FROM specs"),
              HasSubstr("stderr: bee.sh is broken"));
  arena("merge results.db -db copy.db", 0);
  EXPECT_THAT(query("SELECT json_array_length(spec, '$.rejections') FROM specs", "copy.db"),
              ElementsAre("1"));
}

TEST_F(Submissions, OneWhoIsOutOrLateCannotStopAKnockout) {
  submit("cat", "4");
  submit("doe", "6");
  update("-tournament knockout");
  submit("ant", "9");
  submit("eel", "9");
  EXPECT_THAT(
      update("-tournament knockout").err,
      AllOf(HasSubstr("that player is out"), HasSubstr("left out eel: a knockout takes no")));
  EXPECT_EQ(order().at(0), "doe");
}

TEST_F(Submissions, AnEntrantHasOneNameInCommandsAndOneLog) {
  submit("cat", "4");
  update("-log dir=logs");
  submit("ant", "9");
  update("-log dir=logs");
  EXPECT_THAT(read_file(dir / "logs/ant.log"),
              AllOf(HasSubstr("ant against bee: lost"), HasSubstr("ant#2 against bee: won")));
  arena("withdraw -event e -player ant", 0);
  submit("ant", "8");
  EXPECT_THAT(update().err, HasSubstr("it has been withdrawn"));
  arena("withdraw -event e -player ant -undo", 0);
  arena("replace -event e -player ant", 0);
  arena("rename -player ant -to team", 0);
  EXPECT_THAT(order(), ElementsAre("team", "bee", "cat"));
}

TEST_F(Submissions, APageAndALogTellOfTheEntrantsOwnForfeitsAlone) {
  submit("ant", "$(echo '<ant_secret>' >&2; kill -SEGV $$)");
  submit("bee", "bee_secret");
  update("-log dir=logs");
  arena("report -player ant -o ant.html", 0);
  EXPECT_THAT(read_file(dir / "ant.html"),
              AllOf(HasSubstr("&lt;ant_secret&gt;"), HasSubstr("killed by signal 11"),
                    HasSubstr("against bee: won (illegal-move)"), Not(HasSubstr("bee_secret"))));
  EXPECT_THAT(read_file(dir / "logs/bee.log"),
              AllOf(ContainsRegex("against ant: lost .illegal-move: .*bee_secret"),
                    Not(HasSubstr("ant_secret"))));
  EXPECT_THAT(arena("report -player anr -o x.html", 1).err, HasSubstr("did you mean ant"));
}

TEST_F(Submissions, AGradeSheetRanksAKnockoutByItsRounds) {
  submit("=cat", "4");
  submit_folder("doe", "cmd = 'bot'\nversion = 'v2'");
  submit_folder("eel", "cmd = 'bot'\nbuild = 'false'");
  dir.write("bots/notes.txt", "");
  update();
  arena("run -top 3 -from e -tournament knockout -event final", 0);
  EXPECT_THAT(lines_of(arena("standings -csv -event final e", 0).out),
              ElementsAre("name,final rank,final points,final games,final version,e rank,e "
                          "points,e games,e version",
                          "doe,1,2,2,v2,1,6,6,v2", "bee,2,2,4,,2,4,6,",
                          testing::MatchesRegex("\"?'=cat\"?,3,0,2,,3,2,6,"), "ant,,,,,4,0,6,",
                          "eel,,,,,,,,"));
}

TEST_F(Submissions, AnArchiveThatLeavesItsFolderOrPassesTheLimitIsRefusedByName) {
  submit_zip("good", "add('good/bot', bot); add('__MACOSX/._bot', '')");
  submit_zip("up", "add('bot', bot); add('a/../../escaped', '')");
  submit_zip("root", "add('bot', bot); add('" + dir / "escaped" + "', '')");
  submit_zip("link",
             "i = zipfile.ZipInfo('bot'); i.external_attr = 0o120777 << 16; add(i, '../rules.sh')");
  submit_zip("bomb", "add('bot', bot); add('zeros', bytes(2 << 20))");
  dir.write("bots/torn.zip", read_file(dir / "bots/good.zip").substr(0, 60));
  submit_folder("peek", "cmd = 'bot'");
  std::filesystem::create_symlink("../bee.sh", dir / "bots/peek/rival");
  EXPECT_THAT(
      arena(ladder + "-max-submission 1", 0).err,
      AllOf(HasSubstr("up.zip is passed over: a/../../escaped would unpack outside its folder"),
            ContainsRegex("root.zip is passed over: [^\n]* would unpack outside"),
            HasSubstr("link.zip is passed over: bot is a link"),
            HasSubstr("bomb.zip is passed over: it is past the size limit of 1 MB"),
            HasSubstr("torn.zip is passed over: its archive is unusable"),
            HasSubstr("peek is passed over: rival is a link that leads outside")));
  EXPECT_THAT(order(), ElementsAre("good", "bee", "ant"));
  EXPECT_FALSE(std::filesystem::exists(dir / "escaped"));
}

TEST_F(Submissions, ABuildIsConfinedAndIsRunOnce) {
  submit_folder("cat",
                "cmd = './made'\nbuild = 'cp bot made; echo \"# $(date +%N)\" >>made; touch " +
                    dir / "escaped" + "; true'");
  update();
  EXPECT_EQ(order().at(0), "cat");
  EXPECT_FALSE(std::filesystem::exists(dir / "escaped"));
  EXPECT_FALSE(std::filesystem::exists(dir / "bots/cat/made"));
  arena("run -engines bots" + rules, 0);
  EXPECT_THAT(labels(), ElementsAre("ant", "bee", "cat"));
}

TEST_F(Submissions, ABuildHasLimits) {
  submit_folder("slow", "cmd = 'bot'\nbuild = 'sleep 1000'");
  EXPECT_THAT(update("-build-time 1").err,
              HasSubstr("slow is passed over: its build took more than 1 s"));
  submit_folder("slow", "cmd = 'bot'\nbuild = 'head -c 2000000 /dev/zero >big'");
  EXPECT_THAT(update("-max-submission 1").err, HasSubstr("past the size limit"));
}

TEST_F(Submissions, NoCopyIsLeftBehind) {
  submit_folder("cat", "cmd = 'bot'\nbuild = 'true'");
  std::filesystem::create_directory(dir / "tmp");
  EXPECT_EQ(arena_under({"env", "TMPDIR=" + dir / "tmp"}, ladder).status, 0);
  EXPECT_EQ(order().size(), 3U);
  EXPECT_TRUE(std::filesystem::is_empty(dir / "tmp"));
}

}  // namespace
}  // namespace tiaojia::test
