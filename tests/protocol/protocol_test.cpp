#include <gmock/gmock.h>
#include <rapidcheck.h>

#include "protocol/replies.hpp"

namespace tiaojia::protocol {
namespace {

using testing::HasSubstr;

TEST(Commands, BothDialectsNameTheSameClocks) {
  const Go go =
      std::get<Go>(parse_command("go wtime 1 btime -2 winc 3 binc 4 searchmoves a1a2 depth 5"));
  EXPECT_EQ(to_line(go, Dialect::ugi),
            "go p1time 1 p2time -2 p1inc 3 p2inc 4 depth 5 searchmoves a1a2");
  EXPECT_EQ(to_line(go, Dialect::uci),
            "go wtime 1 btime -2 winc 3 binc 4 depth 5 searchmoves a1a2");
}

TEST(Commands, AnOptionsValueRunsToTheEndOfTheLine) {
  const auto option = std::get<SetOption>(
      parse_command("\xEF\xBB\xBFsetoption\tname Table Path value /a  b/value c \r"));
  EXPECT_EQ(option.name, "Table Path");
  EXPECT_EQ(option.value, "/a  b/value c");
}

TEST(Commands, AMalformedOneKeepsItsVerbAndNamesTheCause) {
  const auto malformed = std::get<Malformed>(parse_command("go depth deep"));
  EXPECT_EQ(malformed.verb, "go");
  EXPECT_THAT(malformed.problem, HasSubstr("'deep'"));
}

TEST(Replies, AnInfoLineReadsBackAsWritten) {
  EXPECT_TRUE(rc::check([](int depth, int score, bool mate, unsigned nodes) {
    const Info written{
        .depth = depth, .score = Score{mate, score}, .nodes = nodes, .pv = {"a1a2", "0000"}};
    const Info read = std::get<Info>(parse_reply(to_line(written)));
    RC_ASSERT(read.depth == written.depth && read.score == written.score &&
              read.nodes == written.nodes);
    RC_ASSERT(read.pv == written.pv);
  }));
}

TEST(Replies, AMessageStaysOnOneLine) {
  EXPECT_EQ(to_line(Info{.text = "a\nbestmove b"}), "info string a bestmove b");
}

TEST(Replies, AnOptionKeepsItsChoices) {
  const std::string line = "option name Two Words type combo default a var a var b";
  const auto option = std::get<OptionDeclaration>(parse_reply(line));
  EXPECT_EQ(option.name, "Two Words");
  EXPECT_EQ(to_line(option), line);
}

}  // namespace
}  // namespace tiaojia::protocol
