#include <gmock/gmock.h>
#include <rapidcheck.h>

#include "arena/base/unicode.hpp"
#include "arena/base/words.hpp"

namespace tiaojia::arena {
namespace {

TEST(Text, QuotedWordsSplitBackAndAnyBytesBecomeValid) {
  EXPECT_TRUE(rc::check([](const std::vector<std::string>& words) {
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
