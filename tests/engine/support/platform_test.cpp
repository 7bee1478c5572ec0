// What each file in engine/support/platform must do.
#include "engine/support/platform.hpp"

#include <gmock/gmock.h>

#include <system_error>

#include "engine/support/compression.hpp"
#include "engine/support/parallel.hpp"
#include "tests/support/files.hpp"

namespace tiaojia::test {
namespace {

TEST(Platform, AFileHasOneWriterAndAnyReaders) {
  const TempDir folder;
  auto writer = platform::open_to_write(folder / "table");
  ASSERT_EQ(writer->write(0, "abc"), 3);
  EXPECT_EQ(platform::open_to_write(folder / "table"), nullptr);
  EXPECT_EQ(platform::open_to_read(folder / "table")->size(), 3);
  writer.reset();
  EXPECT_EQ(platform::open_to_write(folder / "table")->size(), 3);
}

TEST(Platform, AnOpenFileWithAChineseNameReplacesAnother) {
  const TempDir folder;
  const std::string old = folder.write("和尚 棋/𠮷表", "old");
  const auto file = platform::open_to_write(old + ".part");
  ASSERT_EQ(file->write(0, "new\n\x1A"), 5);
  file->sync();
  std::filesystem::rename(old + ".part", old);
  EXPECT_EQ(read_file(old), "new\n\x1A");
  std::vector<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator(folder / "和尚 棋")) {
    names.push_back(entry.path().filename().string());
  }
  EXPECT_THAT(names, testing::ElementsAre("𠮷表"));
}

TEST(Platform, OffsetsGoPastFourGigabytes) {
  constexpr std::uint64_t far = std::uint64_t{1} << 32;
  const TempDir folder;
  const auto file = platform::open_to_write(folder / "sparse");
  ASSERT_EQ(file->write(0, "near"), 4);
  ASSERT_EQ(file->write(far, "far!"), 4);
  file->resize(far + 3);
  EXPECT_EQ(file->size(), far + 3);
  std::string bytes = "....";
  EXPECT_EQ(file->read(far, bytes), 3);
  EXPECT_EQ(bytes, "far.");
  EXPECT_EQ(file->read(far + 3, bytes), 0);
  EXPECT_EQ(file->read(0, bytes), 4);
  EXPECT_EQ(bytes, "near");
}

TEST(Platform, AMissingFileHasThePortableError) {
  const TempDir folder;
  try {
    platform::open_to_read(folder / "missing");
    ADD_FAILURE() << "it opened";
  } catch (const std::system_error& error) {
    EXPECT_EQ(error.code().default_error_condition(), std::errc::no_such_file_or_directory);
  }
}

TEST(Platform, ThreadsThatCompressComeAndGo) {
  for (int round = 0; round < 10; ++round) {
    in_parallel(4, 40, [](std::size_t job) {
      const std::string text(1000 * job, static_cast<char>(job));
      EXPECT_TRUE(decompress(compress(text), text.size()) == text);
    });
  }
}

}  // namespace
}  // namespace tiaojia::test
