#include <gmock/gmock.h>

#include "tests/arena/support/fixture.hpp"

namespace tiaojia::test {
namespace {

using Encodings = ArenaTest;

std::string game_of(const std::string& white, const std::string& black) {
  return "[White \"" + white + "\"]\n[Black \"" + black + "\"]\n[Result \"1-0\"]\n\n1. e4 1-0\n\n";
}

TEST_F(Encodings, BytesThatDoNotFitAreAnErrorWithTheLineAndTheFlag) {
  // The first letter past ASCII comes long after the first block.
  dir.write("a.pgn", game_of("a", "b") + std::string(200'000, '\n') + game_of("c", "R\xE9ti"));
  for (const char* command : {"ratings -pgn a.pgn", "import a.pgn"})
    EXPECT_THAT(arena(command, 1).err, AllOf(HasSubstr("a.pgn:200008: "), HasSubstr("-encoding")));
  EXPECT_THAT(arena("import a.pgn -encoding latin1", 0).out, HasSubstr("added 2 games\n"));
  EXPECT_THAT(query("SELECT p2 FROM results"), ElementsAre("b", "Réti"));
}

TEST_F(Encodings, BooksAndEventFilesAreDecodedAlike) {
  dir.write("book", "startpos\nstartpos # \xD5\xC5\n");
  EXPECT_THAT(arena(quick_match() + "-openings book", 1).err,
              HasSubstr("book:2: this is not UTF-8"));
  dir.write("e.toml", "\nevent = '\xD5\xC5'\n");
  EXPECT_THAT(arena(quick_match() + "-config e.toml").err,
              HasSubstr("e.toml:2: this is not UTF-8"));
}

TEST_F(Encodings, AByteOrderMarkDecides) {
  std::string utf16 = "\xFF\xFE";
  for (const char c : game_of("R\xE9ti", "b")) utf16 += {c, '\0'};
  dir.write("a.pgn", utf16);
  EXPECT_EQ(arena("import a.pgn -encoding gbk", 0).err, "");
  EXPECT_EQ(value("SELECT p1 FROM results"), "Réti");
}

TEST_F(Encodings, Utf8GetsNoRemark) {
  dir.write("a.pgn", "\uFEFF" + game_of("Réti", "张三"));
  EXPECT_EQ(arena("import a.pgn", 0).err, "");
  EXPECT_EQ(value("SELECT p1, p2 FROM results"), "Réti|张三");
}

TEST_F(Encodings, TheFlagNamesAnyOther) {
  const std::string gbk = "\xD5\xC5\xC8\xFD";
  dir.write("a.pgn", game_of(gbk, "\xC0\xEE\xCB\xC4"));
  EXPECT_THAT(arena("import a.pgn", 1).err, HasSubstr("-encoding gbk"));
  EXPECT_THAT(arena("ratings -pgn a.pgn -encoding GBK", 0).out, HasSubstr("李四"));
  dir.write("a.csv", "p1,p2,result\n" + gbk + ",b,draw\n");
  EXPECT_EQ(arena("import a.pgn a.csv -encoding gbk", 0).err, "");
  dir.write("e.toml", "event = '" + gbk + "'\nopenings = 'book'");
  dir.write("book", "startpos # " + gbk);
  EXPECT_THAT(arena(quick_match() + "-config e.toml -encoding gbk", 0).err,
              Not(HasSubstr("-encoding")));
  EXPECT_THAT(query("SELECT DISTINCT iif(variant = 'madelinette', event, p1) FROM results"),
              ElementsAre("张三"));
  EXPECT_THAT(arena("import a.pgn -encoding klingon", 2).err, HasSubstr("'klingon' is not known"));
}

}  // namespace
}  // namespace tiaojia::test
