#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <csignal>
#include <nlohmann/json.hpp>

#include "tests/arena/support/fixture.hpp"

namespace tiaojia::test {
namespace {

class FairPlay : public ArenaTest {
 protected:
  /// What the bot `spy` wrote to its standard error.
  std::string spy_report(const std::string& line) const {
    arena(line + " -log dir=logs append=false", 0);
    return read_file(dir / "logs/spy.log");
  }

  const std::string rest =
      python_bot("rival") + "-each depth=1 -variant wulu -games 1 -maxmoves 3 ";
};

TEST_F(FairPlay, ASandboxedBotSeesOnlyItsOwnFilesAndNoNetwork) {
  const int server = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
  sockaddr_in address{
      .sin_family = AF_INET, .sin_port = 0, .sin_addr = {htonl(INADDR_LOOPBACK)}, .sin_zero = {}};
  socklen_t size = sizeof address;
  auto* const plain = reinterpret_cast<sockaddr*>(&address);
  ASSERT_TRUE(bind(server, plain, size) == 0 && listen(server, 64) == 0 &&
              getsockname(server, plain, &size) == 0);
  dir.write("tables/wulu-10.tjt", "table");
  dir.write("net.bin", "weights");
  dir.write("own.toml", "name = 'own'\nbase = 'wulu'\n");
  const std::string spy =
      python_bot("spy",
                 "import socket; print('sees', *[f for f in ['rival.py', 'tables/wulu-10.tjt', "
                 "'results.db', 'net.bin'] if os.path.exists(f)], "
                 "'| writes', *[f for f in ['net.bin', '/usr', '/tmp'] if os.access(f, os.W_OK)], "
                 "'| connects', socket.socket().connect_ex(('127.0.0.1', " +
                     std::to_string(ntohs(address.sin_port)) +
                     ")) == 0, "
                     "file=sys.stderr, flush=True); say('bestmove ' + move)",
                 {"Net type string"});
  const std::string line = "run" + spy + "option.Net=net.bin" + rest;
  EXPECT_THAT(
      spy_report(line),
      AllOf(HasSubstr("sees rival.py tables/wulu-10.tjt results.db net.bin | writes net.bin"),
            HasSubstr("connects True")));
  const auto confined = Each(testing::EndsWith("sees net.bin | writes /tmp | connects False"));
  // Going on with the event, or with its players, keeps them confined.
  for (const std::string& command : {line + "-event e -sandbox", line + "-event e -rounds 2",
                                     std::string("run -top 2 -from e")}) {
    Rows reports = lines_of(spy_report(command));
    std::erase_if(reports, [](const std::string& text) {
      return text.find("connects") == std::string::npos;
    });
    EXPECT_THAT(reports, AllOf(Not(IsEmpty()), confined)) << command;
  }
  close(server);
  EXPECT_THAT(arena("run -sandbox -engine cmd=tiaojia -engine cmd=tiaojia -each depth=1 "
                    "-variant-file own.toml -maxmoves 2",
                    0)
                  .err,
              Not(HasSubstr("trial")));
  EXPECT_THAT(
      arena("check -sandbox" + python_bot("peek", "open('rival.py'); say('bestmove ' + move)"), 1)
          .out,
      HasSubstr("FileNotFoundError"));
}

TEST_F(FairPlay, AnEventFilesFolderIsNotShown) {
  python_bot("spy", "say('bestmove ' + ('seen' if os.path.exists('rival.py') else move))");
  dir.write("event.toml",
            "[[engine]]\ncmd = '/usr/bin/python3'\narg = 'spy.py'\nsendmoves = true\n");
  const std::string line = "run -config " + dir / "event.toml" + rest;
  EXPECT_THAT(arena(line + "-sandbox", 0).out, Not(HasSubstr("illegal")));
  EXPECT_THAT(arena(line + "-event open", 0).out, HasSubstr("illegal"));
  EXPECT_THAT(arena("run -top 2 -from open -sandbox", 0).out, Not(HasSubstr("illegal")));
  EXPECT_THAT(arena("run -sandbox" + mock("a") + "dir=." + rest, 2).err,
              HasSubstr("holds results.db"));
}

TEST_F(FairPlay, NothingOfASandboxedBotOutlivesAKilledArena) {
  const std::string bot = python_bot("spy",
                                     "os.fork() or os.setsid() or os.fork() and os._exit(0) or "
                                     "time.sleep(1000); say('bestmove ' + move)");
  Child run(arena_command("run -sandbox" + bot + rest + "-rounds 1000 -wait 50"), dir.path());
  run.read_until("Finished game");
  EXPECT_GT(processes().size(), 6U);
  run.signal(SIGKILL);
  run.wait();
  EXPECT_TRUE(eventually([&] { return processes().empty(); }));
}

TEST_F(FairPlay, WithoutASandboxNoBotIsRun) {
  dir.write_executable("bin/bwrap", "#!/bin/sh\necho no namespaces >&2\nexit 1\n");
  const std::string line =
      "run -sandbox -skip-broken" + python_bot("spy", "open('ran', 'w')") + rest;
  EXPECT_THAT(arena_under({"env", "PATH=" + dir / "bin"}, line).err,
              AllOf(HasSubstr("-sandbox cannot be set up"), HasSubstr("no namespaces")));
  const Finished run = arena_under({"env", "PATH=/nowhere"}, line);
  EXPECT_EQ(run.status, 1);
  EXPECT_THAT(run.err, HasSubstr("install bubblewrap"));
  EXPECT_FALSE(std::filesystem::exists(dir / "ran"));
}

TEST_F(FairPlay, ARefusalOfTheSandboxGivesTheRemedy) {
  for (const auto& [complaint, remedy] : {std::pair{"Unknown option --size", "0.7 or later"},
                                          {"setting up uid map: Permission denied", "sysctl"}}) {
    dir.write_executable("bin/bwrap",
                         std::string("#!/bin/sh\necho ") + complaint + " >&2\nexit 1\n");
    EXPECT_THAT(
        arena_under({"env", "PATH=" + dir / "bin"}, "run -sandbox" + python_bot("a") + rest).err,
        AllOf(HasSubstr(remedy), HasSubstr("-no-sandbox")));
  }
}

TEST_F(FairPlay, ASandboxedBotHasWorkerProcessesAndAUserName) {
  const std::string bot = python_bot(
      "spy",
      "import getpass, multiprocessing, pwd; getpass.getuser(); pwd.getpwuid(os.getuid()); "
      "pool = pool if n > 1 else multiprocessing.Pool(2); say('bestmove ' + pool.map(str, "
      "[move])[0])");
  arena("run -sandbox -freeze-idle" + bot + rest, 0);
  EXPECT_EQ(value("SELECT reason FROM results"), "adjudication");
}

TEST_F(FairPlay, ASandboxedBotsCrashIsNamedByItsSignal) {
  dir.write_executable("bot",
                       "#!/bin/sh\nwhile read -r w _; do case $w in ugi) echo ugiok;; isready) "
                       "echo readyok;; go|quit) kill -SEGV $$;; esac; done");
  EXPECT_THAT(arena("check -sandbox -engine cmd=./bot", 1).out,
              AllOf(HasSubstr("exits on quit: was killed by signal 11"), Not(HasSubstr("139"))));
}

TEST_F(FairPlay, MemoryCountsWhatASandboxHoldsInFiles) {
  for (const std::string folder : {"/tmp", "/dev/shm"}) {
    const std::string bot = python_bot(
        "spy", "os.system('head -c 60000000 /dev/zero >" + folder + "/hoard'); time.sleep(50)");
    EXPECT_THAT(arena("run -sandbox" + bot + "memory=40" + rest, 0).out,
                HasSubstr("past its memory="));
  }
}

TEST_F(FairPlay, AFrozenBotAndItsChildrenGainNoTimeOffTheirTurn) {
  // Its child spins, and each move reports as its depth the child's ticks since the last.
  const std::string spy = python_bot(
      "spy",
      "child = child if n > 1 else os.fork() or os.setsid() or any(iter(int, 1)); "
      "ticks = lambda: sum(map(int, open(f'/proc/{child}/stat').read().split()[13:15])); "
      "say(f'info depth {ticks() - last if n > 1 else 0}'); last = ticks(); say('bestmove ' + "
      "move)");
  const std::string line = "run" + spy +
                           python_bot("slow", "time.sleep(0.4); say('bestmove ' + move)") +
                           "-each depth=1 -variant wulu -games 1 -maxmoves 4 ";
  const auto ticks = [&](const std::string& flags) {
    arena(line + flags, 0);
    return std::stoi(
        value("SELECT sum(json_extract(value, '$[1]')) FROM json_each((SELECT stats FROM "
              "game_details ORDER BY game DESC))"));
  };
  const int open = ticks("");
  EXPECT_GT(open, 10);
  EXPECT_LT(ticks("-freeze-idle"), open / 3);
  EXPECT_LT(ticks("-freeze-idle -sandbox"), open / 3);
  EXPECT_THAT(processes(), IsEmpty());
}

// Scripts, folders and a compiled bot; some broken, slow or cheating.
TEST_F(FairPlay, ATeacherRunsAWholeContest) {
  const auto submit = [&](const std::string& path, const std::string& on_go) {
    python_bot("draft", on_go);
    dir.write("bots/" + path, read_file(dir / "draft.py"));
  };
  const auto folder = [&](const std::string& name, const std::string& toml,
                          const std::string& on_go = "say('bestmove ' + move)") {
    submit(name + "/main.py", on_go);
    dir.write("bots/" + name + "/engine.toml", toml);
  };
  const std::string usual = "cmd = 'python3'\nargs = ['-IS', 'main.py']\n";
  for (int i = 0; i < 18; ++i) {
    submit("s" + std::to_string(i) + ".py",
           "moves = words[words.index('searchmoves') + 1:]; say('bestmove ' + moves[n * " +
               std::to_string(i) + " % len(moves)])");
  }
  for (const char* name : {"f1", "f2", "f3"}) folder(name, usual);
  std::filesystem::copy_file(test_program("mock-engine"), dir / "bots/compiled");
  submit("slow.py", "time.sleep(100)");
  submit("raises.py", "homework_secret()");
  submit("cheat.py", "say('bestmove ' + open('" + dir / "bots/s0.py" + "').read())");
  dir.write("bots/syntax.py", "def (");
  dir.write("bots/notes.docx", "");
  submit("bare/main.py", "pass");
  folder("blank", "");
  folder("unsaid", "cmd = ''\n");
  folder("greedy", usual + "tc = 999\n");
  folder("peeker", "cmd = 'python3'\nargs = ['main.py', '../s0.py']\n");

  const std::string swiss =
      "run -engines bots -each sendmoves=true depth=1 timeout=1 -skip-broken "
      "-event class "
      "-tournament swiss -rounds 2 -variant wulu -srand 1 -maxmoves 10 winner=material "
      "-concurrency 2 -log dir=logs";
  EXPECT_THAT(
      arena(swiss, 0).err,
      AllOf(HasSubstr("left out syntax"),
            HasSubstr("notes.docx is passed over: it is not a program"),
            HasSubstr("bare is passed over: it has no engine.toml"),
            HasSubstr("blank is passed over: its engine.toml has no cmd"),
            HasSubstr("unsaid is passed over: its engine.toml has no cmd"),
            HasSubstr("greedy is passed over: its engine.toml sets tc"),
            HasSubstr("s0.py, which is outside its folder"), HasSubstr("slow gave no legal move")));
  EXPECT_THAT(read_file(dir / "logs/cheat.log"),
              AllOf(HasSubstr("FileNotFoundError"), Not(HasSubstr("homework_secret"))));
  EXPECT_EQ(value("SELECT count(*) FROM event_players"), "25");

  submit("f1/main.py", "say('bestmove ' + words[-1])");
  EXPECT_THAT(arena(swiss, 0).err, HasSubstr("f1 plays on as it was stored"));
  EXPECT_THAT(lines_starting(arena("replace -event class -player f1", 0).out, "Finished game"),
              AllOf(Not(IsEmpty()), Each(HasSubstr("f1#2"))));
  arena("withdraw -event class -player cheat", 0);
  arena("run -top 8 -from class -tournament knockout -event final -concurrency 2", 0);
  const auto table =
      nlohmann::json::parse(arena("standings -event final -json", 0).out)["standings"];
  std::vector<int> ranks;
  for (const auto& row : table) ranks.push_back(row["rank"]);
  EXPECT_THAT(ranks, ElementsAre(1, 2, 3, 3, 5, 5, 5, 5));

  arena("report -o public.html", 0);
  EXPECT_THAT(read_file(dir / "public.html"),
              AllOf(HasSubstr("\"raises\""), HasSubstr("sonneborn_berger"),
                    Not(HasSubstr("homework_secret")), Not(HasSubstr("cheat")),
                    Not(HasSubstr(dir / "bots"))));
  arena("report -o private.html -private", 0);
  EXPECT_THAT(read_file(dir / "private.html"), HasSubstr("homework_secret"));
}

}  // namespace
}  // namespace tiaojia::test
