#include <gmock/gmock.h>

#include <random>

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
  std::mt19937 random(1);
  // Of either sign and of every length.
  const auto number = [&] { return static_cast<int>(random()) >> (random() % 32); };
  for (int round = 0; round < 100; ++round) {
    const int depth = number();
    const int score = number();
    const bool mate = round % 2 == 0;
    const auto nodes = static_cast<unsigned>(number());
    const Info written{
        .depth = depth, .score = Score{mate, score}, .nodes = nodes, .pv = {"a1a2", "0000"}};
    const Info read = std::get<Info>(parse_reply(to_line(written)));
    ASSERT_TRUE(read.depth == written.depth && read.score == written.score &&
                read.nodes == written.nodes)
        << to_line(written);
    ASSERT_EQ(read.pv, written.pv);
  }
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

TEST(Replies, KeywordsMayStandInAnOptionsNameAndValues) {
  using Texts = std::vector<std::string>;
  const Texts values{"max", "min", "default", "var", "type", "a max b", "the default book", "x"};
  const Texts names{"type", "Book type", "type check mode", "min max", "default var", "Plain"};
  std::mt19937 random(1);
  for (int round = 0; round < 100; ++round) {
    Texts choices(1 + round % 10);
    for (std::string& choice : choices) choice = values[random() % values.size()];
    const OptionDeclaration written{
        names[random() % names.size()], "combo", choices.back(), {}, {}, choices};
    const auto read = std::get<OptionDeclaration>(parse_reply(to_line(written)));
    ASSERT_TRUE(read.name == written.name && read.default_value == written.default_value)
        << to_line(written);
    ASSERT_EQ(read.choices, choices);
  }
}

TEST(Replies, ACombosDefaultMayBeEmptyOrLast) {
  for (const auto& [rest, usual] :
       {std::pair("default var a var b", ""), {"var a var b default b", "b"}}) {
    const auto read =
        std::get<OptionDeclaration>(parse_reply(std::string("option name N type combo ") + rest));
    EXPECT_EQ(read.default_value, usual);
    EXPECT_THAT(read.choices, testing::ElementsAre("a", "b"));
  }
}

TEST(Replies, AScoreSaysWhetherItIsOnlyABound) {
  for (const auto& [line, tidy] :
       {std::pair("info score cp -900 lowerbound pv a1a2", "info score cp -900 lowerbound pv a1a2"),
        {"info score upperbound mate -3", "info score mate -3 upperbound"},
        {"info score cp 5 pv a1a2 upperbound wdl 1 2 3", "info score cp 5 upperbound pv a1a2"},
        {"info score mate 0 currmovenumber 7", "info score mate 0"}}) {
    EXPECT_EQ(to_line(std::get<Info>(parse_reply(line))), tidy);
  }
}

TEST(Commands, AnEmptyValueIsNotAButton) {
  EXPECT_EQ(to_line(SetOption{"Book", ""}), "setoption name Book");
  EXPECT_EQ(to_line_with_value({"Book", ""}), "setoption name Book value");
  EXPECT_EQ(to_line_with_value({"Book", "a b"}), "setoption name Book value a b");
}

TEST(Commands, UnknownWordsAreSkippedUnlessThePositionWouldBeAnother) {
  const auto [command, skipped] = parse_line("a position b startpos c moves c1c3");
  EXPECT_EQ(to_line(std::get<SetPosition>(command)), "position startpos moves c1c3");
  EXPECT_EQ(skipped, "a b c");
  EXPECT_EQ(std::get<Malformed>(parse_command("joho go depth deep")).verb, "go");
  for (const char* line : {"position startpos c1c3", "positon startpos moves c1c3", "position"}) {
    EXPECT_TRUE(std::holds_alternative<Malformed>(parse_command(line))) << line;
  }
}

}  // namespace
}  // namespace tiaojia::protocol
