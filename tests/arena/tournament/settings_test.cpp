#include <gmock/gmock.h>
#include <rapidcheck.h>

#include "arena/settings/engine_words.hpp"
#include "arena/settings/event_file.hpp"
#include "arena/text/errors.hpp"
#include "arena/text/unicode.hpp"
#include "arena/text/words.hpp"

namespace tiaojia::arena {
namespace {

using namespace std::chrono_literals;

std::string event_file_error(std::string_view text) {
  try {
    RunSettings settings;
    apply_directives(settings, parse_event_file(text, "e.toml"));
  } catch (const UsageError& error) {
    return error.what();
  }
  return "";
}

TEST(TimeControl, ReadsTheFormsOfOtherRunners) {
  EXPECT_EQ(parse_time_control("40/1:30+0.5"), (TimeControl{40, 90s, 500ms}));
  EXPECT_EQ(parse_time_control("0+1"), (TimeControl{0, 0s, 1s}));
  EXPECT_EQ(parse_time_control("2+0.02").text(), "2+0.02");
  for (const char* bad : {"", "0", "1+", "-1", "1,5", "1e3", "nan", "0/5", "1.5/5", "9999999"}) {
    EXPECT_THROW(parse_time_control(bad), UsageError) << bad;
  }
}

TEST(GameClock, AddsTheIncrementAndEachNewPeriod) {
  GameClock clock({.clock = TimeControl{2, 10s, 1s}, .time_margin = 500ms});
  EXPECT_EQ(clock.allowance(), 10500ms);
  clock.charge_move(10200ms);
  EXPECT_EQ(clock.remaining(), 1s);
  EXPECT_EQ(clock.moves_to_go(), 1);
  clock.charge_move(400ms);
  EXPECT_EQ(clock.remaining(), 11600ms);
  EXPECT_EQ(clock.moves_to_go(), 2);
}

TEST(EngineWords, OwnKeysWinAndSurviveStoring) {
  Words notes;
  const EngineSettings engine = read_engine(
      {"tc=10", "option.Hash=1", "arg=-u"},
      {"cmd=python3", "args='my bot.py' \"\"", "st=0.5", "option.hash=a=b", "sendmoves=true"},
      notes);
  EXPECT_EQ(engine.name, "my bot");
  EXPECT_EQ(engine.arguments, (Words{"-u", "my bot.py", ""}));
  EXPECT_EQ(engine.search_limits_text(), "st=0.5");
  EXPECT_EQ(engine.options, (NamedValues{{"hash", "a=b"}}));
  EXPECT_EQ(words_of(read_engine({}, words_of(engine), notes)), words_of(engine));
  EXPECT_THROW(read_engine({}, {"cmd=a", "option.X=1\nquit"}, notes), UsageError);
}

TEST(EventFile, NamesTheLineOfAMistake) {
  using testing::StartsWith;
  EXPECT_EQ(event_file_error("Rounds = '3'\nskip_broken = true\n[SPRT]\nelo0 = -1\nelo1 = 2.5"),
            "");
  EXPECT_EQ(event_file_error("\nround = 3"),
            "e.toml:2: round is not a setting; did you mean rounds?");
  EXPECT_THAT(event_file_error("rounds = 1.5"),
              StartsWith("e.toml:1: rounds '1.5' is not a whole"));
  EXPECT_THAT(event_file_error("\n\nevent = two words"), StartsWith("e.toml:3: not valid TOML"));
  EXPECT_THAT(event_file_error("[[engine]]\ncmd = 'a'\nrounds = 3"),
              testing::HasSubstr("go above the first [table]"));
}

TEST(Text, QuotedWordsSplitBackAndAnyBytesBecomeValid) {
  EXPECT_TRUE(rc::check([](const Words& words) {
    std::string line;
    for (const std::string& word : words) line += shell_quoted(word) + " ";
    RC_ASSERT(shell_split(line) == words);
    RC_ASSERT(valid_utf8(valid_utf8(line)) == valid_utf8(line));
    RC_ASSERT(valid_utf8(printable(line)) == printable(line));
    RC_ASSERT(printable(line).find_first_of("\n\r\x1b") == std::string::npos);
  }));
  EXPECT_EQ(display_width("a挑夾"), 5);
  EXPECT_EQ(clip_to_width("a挑夾", 4), "a挑");
}

}  // namespace
}  // namespace tiaojia::arena
