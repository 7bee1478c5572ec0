#include "engine/support/toml_depth.hpp"

#include <gtest/gtest.h>

namespace tiaojia {
namespace {

std::string repeated(const std::string& text, int times) {
  std::string result;
  while (times-- > 0) result += text;
  return result;
}

TEST(TomlDepth, CountsDotsAndBracketsTogether) {
  EXPECT_EQ(too_deep_toml_line(repeated("a.", max_toml_depth - 1) + "a = 1"), std::nullopt);
  for (const std::string& deep :
       {repeated("a.", max_toml_depth) + "a = 1", "[" + repeated("'a' . ", 99) + "a]",
        "a = " + repeated("[", 99), "a = " + repeated("{ b = 1, a.a.a.a = ", 20)}) {
    EXPECT_EQ(too_deep_toml_line("a = 1\n" + deep), 2) << deep;
  }
}

TEST(TomlDepth, WideIsNotDeep) {
  EXPECT_EQ(
      too_deep_toml_line(repeated("[[a.b]]\nc.d = [" + repeated("[1.5], 2.5, ", 99) + "]\n", 99)),
      std::nullopt);
}

TEST(TomlDepth, StringsAndCommentsNeitherCountNorHideWhatFollows) {
  const std::string dots = repeated("a.", 99);
  for (const std::string& value :
       {R"("\")" + dots + R"(#\\")", "'" + dots + R"(\')", R"("""")" + dots + R"(\"""""")",
        "'''\"" + dots + "''''", std::string("''"), "1 # \"" + dots}) {
    EXPECT_EQ(too_deep_toml_line("a = " + value + "\n"), std::nullopt) << value;
    EXPECT_EQ(too_deep_toml_line(std::string("a = ").append(value).append("\n").append(dots)), 2)
        << value;
  }
}

}  // namespace
}  // namespace tiaojia
