#include <gmock/gmock.h>

#include "tests/arena/web/served_page.hpp"

namespace tiaojia::test {
namespace {

constexpr const char* crashing_bot = R"(#!/bin/sh
while read -r line; do
  case $line in
    ugi) echo ugiok ;;
    isready) echo readyok ;;
    go*) echo "Traceback in $0" >&2; exit 1 ;;
  esac
done
)";

// Starts the server that its arguments give, and prints the answers to a visitor's requests.
constexpr const char* visitor = R"(
import fcntl, http.client, socket, struct, subprocess, sys
SIOCSIFFLAGS, IFF_UP = 0x8914, 1
fcntl.ioctl(socket.socket(), SIOCSIFFLAGS, struct.pack("16sH22x", b"lo", IFF_UP))
server = subprocess.Popen(sys.argv[1:], stdout=subprocess.PIPE)
server.stdout.readline()
def ask(path, body=None):
    link = http.client.HTTPConnection("127.0.0.1", 8642)
    link.request("POST" if body else "GET", "/api/" + path, body, {"Content-Type": "application/json"})
    print(link.getresponse().read().decode().strip().splitlines()[-1])
ask("game?event=e&number=1")
ask("player?name=pupil")
ask("analysis", '{"variant": "wulu"}')
open("results.db", "w").write("no longer a database")
ask("events")
server.terminate()
server.wait()
)";

/// What a visitor sees of a bot that crashes, on a server in a network of its own.
std::vector<std::string> seen_by_a_visitor(const Arguments& flags) {
  const TempDir folder;
  const std::string bot = "cmd=" + std::string(folder.write_executable("hidden-bot", crashing_bot));
  run_arena(folder, {"run", "-event", "e", "-variant", "wulu", "-each", "depth=1", "-engine", bot,
                     "name=pupil", "-engine", "cmd=" + test_program("mock-engine")});
  Arguments command = {"unshare", "--map-root-user", "--net", "python3", "-c", visitor};
  command.insert(command.end(), {arena_program(), "serve", "-db", folder / "results.db", "-engine",
                                 bot, "name=pupil"});
  command.insert(command.end(), flags.begin(), flags.end());
  const Finished visit = run_program(command, "", folder.path());
  EXPECT_EQ(visit.status, 0) << visit.err;
  return lines_of(visit.out);
}

TEST(Privacy, OtherMachinesSeeNoTracebackCommandOrPath) {
  const std::vector<std::string> answers = seen_by_a_visitor({"-host", "0.0.0.0"});
  ASSERT_EQ(answers.size(), 4U);
  EXPECT_EQ(Json::parse(answers[0])["reason"], "crash");
  EXPECT_EQ(Json::parse(answers[1])["name"], "pupil");
  EXPECT_EQ(Json::parse(answers[2])["kind"], "engine");
  EXPECT_THAT(
      answers,
      testing::Each(testing::Not(testing::ContainsRegex("Traceback|hidden-bot|results.db"))));
}

TEST(Privacy, TheOwnMachineAndAPrivateServerShowThem) {
  using testing::HasSubstr;
  for (const Arguments& flags : {Arguments{}, Arguments{"-host", "0.0.0.0", "-private"}}) {
    EXPECT_THAT(seen_by_a_visitor(flags),
                testing::ElementsAre(HasSubstr("Traceback"), HasSubstr("hidden-bot"),
                                     HasSubstr("Traceback"), HasSubstr("results.db")));
  }
}

}  // namespace
}  // namespace tiaojia::test
