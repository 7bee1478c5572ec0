#include <gmock/gmock.h>

#include "arena/process/child_process.hpp"
#include "tests/support/program.hpp"

namespace tiaojia::arena {
namespace {

LaunchSettings shell_script(const std::string& script) { return {"/bin/sh", {"-c", script}}; }

Deadline generous_deadline() { return SteadyClock::now() + test::generous; }

// A game's commands alone would take thousands of moves to fill a pipe.
TEST(ChildProcess, AWriteToAChildThatDoesNotReadEndsAtTheDeadline) {
  for (const char* script : {"sleep 1000", "yes"}) {
    ChildProcess child(shell_script(script));
    const Deadline soon = SteadyClock::now() + std::chrono::milliseconds(50);
    EXPECT_EQ(child.write(std::string(1 << 20, 'a'), soon), PipeStatus::timed_out) << script;
  }
}

TEST(ChildProcess, ADeathIsSeenThoughAGrandchildHoldsThePipe) {
  ChildProcess child(shell_script("sleep 1000 & exit 4"));
  std::string_view line;
  EXPECT_EQ(child.read_line(line, generous_deadline()), PipeStatus::closed);
  EXPECT_EQ(child.finish({}).text(), "exited with status 4");
}

TEST(ChildProcess, AnOverlongLineIsCutAndTheNextIsWhole) {
  ChildProcess child(shell_script(R"(head -c 300000 /dev/zero; printf '\nnext\r\n')"));
  std::string_view line;
  ASSERT_EQ(child.read_line(line, generous_deadline()), PipeStatus::ok);
  EXPECT_EQ(line.size(), LineBuffer::longest_line);
  ASSERT_EQ(child.read_line(line, generous_deadline()), PipeStatus::ok);
  EXPECT_EQ(line, "next");
}

}  // namespace
}  // namespace tiaojia::arena
