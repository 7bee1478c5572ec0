#include <gmock/gmock.h>

#include "engine/support/large_array.hpp"
#include "engine/support/text.hpp"

namespace tiaojia {
namespace {

TEST(Sizes, HaveThreeFiguresInTheUnitThatSuits) {
  EXPECT_EQ(size_text(0), "0 bytes");
  EXPECT_EQ(size_text(999), "999 bytes");
  EXPECT_EQ(size_text(999'600), "1 MB");
  EXPECT_EQ(size_text(43.21e6), "43.2 MB");
  EXPECT_EQ(size_text(3.916e9), "3.92 GB");
  EXPECT_EQ(size_text(5e24), "5e+06 EB");
}

TEST(Sizes, NameTheMemoryThatCannotBeHad) {
  EXPECT_THAT([] { return LargeArray<char>(2'000'000'000'000'000'000); },
              testing::ThrowsMessage<std::runtime_error>("cannot get 2 EB of memory"));
}

}  // namespace
}  // namespace tiaojia
