#include <gmock/gmock.h>

#include "arena/base/errors.hpp"
#include "arena/model/flag_words.hpp"
#include "arena/settings/engine_words.hpp"
#include "arena/settings/event_file.hpp"

namespace tiaojia::arena {
namespace {

std::string event_file_error(std::string_view text) {
  try {
    RunSettings settings;
    apply_directives(settings, parse_event_file(text, "e.toml"));
  } catch (const UsageError& error) {
    return error.what();
  }
  return "";
}

TEST(EngineWords, OwnKeysWinAndSurviveStoring) {
  Words notes;
  const EngineSettings engine = read_engine(
      {{"each", {"tc=10", "option.Hash=1", "arg=-u"}},
       {"engine",
        {"cmd=python3", "args='my bot.py' \"\"", "st=0.5", "option.hash=a=b", "sendmoves=true"}}},
      notes);
  EXPECT_EQ(engine.name, "my bot");
  EXPECT_EQ(engine.arguments, (Words{"-u", "my bot.py", ""}));
  EXPECT_EQ(engine.search_limits_text(), "st=0.5");
  EXPECT_EQ(engine.options, (NamedValues{{"hash", "a=b"}}));
  EXPECT_EQ(engine_words(read_engine({{"engine", engine_words(engine)}}, notes)),
            engine_words(engine));
  EXPECT_THROW(read_engine({{"engine", {"cmd=a", "option.X=1\nquit"}}}, notes), UsageError);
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

TEST(EventFile, NamesTheLineOfAForeignCharacterOutsideQuotes) {
  for (const std::string line : {"é = 1", "event = Жук", "rounds = 3。", "rounds = 3 ﹐"}) {
    EXPECT_THAT(event_file_error("\n" + line), testing::StartsWith("e.toml:2: not valid TOML"));
  }
}

}  // namespace
}  // namespace tiaojia::arena
