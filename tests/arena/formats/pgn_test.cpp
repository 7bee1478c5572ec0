#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <filesystem>
#include <sstream>

#include "arena/base/unicode.hpp"
#include "arena/formats/move_comment.hpp"
#include "arena/formats/pgn_facts.hpp"
#include "arena/formats/pgn_writer.hpp"

namespace tiaojia::arena {
namespace {

std::vector<PgnGame> read_pgn(const std::string& text) {
  std::istringstream input(text);
  LineReader lines(input, "test.pgn");
  PgnReader reader(lines);
  std::vector<PgnGame> games;
  while (const PgnGame* game = reader.next()) games.push_back(*game);
  return games;
}

const std::string sound_game = "[Event \"e\"]\n[White \"A\"]\n[Black \"B\"]\n\n1. e4 e5 0-1\n\n";

TEST(PgnReader, KeepsOnlyTheMainLine) {
  const auto games = read_pgn(R"pgn(% an escaped line 1-0
[Event "x"] [white "A"]

{before} 1.e4 $1 {a 0-1 (
[%clk 0:01:00] } 1...e5!? (1... c5 {)} 2. Nf3 (2. c3 1-0) *) 2. Nf3 +/- ; rest 1-0 {
2 Nc6 3. 0-0 0000 4. exd6 e.p. -- 1/2-1/2 {after}
)pgn");
  ASSERT_EQ(games.size(), 1);
  EXPECT_EQ(games[0].moves, "e4 e5!? Nf3 Nc6 0-0 0000 exd6 --");
  EXPECT_EQ(games[0].terminator, "1/2-1/2");
  EXPECT_EQ(games[0].tag("White"), "A");
  EXPECT_EQ(games[0].line, 2);
  EXPECT_EQ(games[0].fault, "");
}

TEST(PgnReader, PartsWordsAtNumbersAndWideBlanks) {
  for (const char* text : {"1.e4 e5 2.1/2", "1.\u00A0e4\u3000e5\u00A0½-½\u00A0", "e4 e5 0.5-0.5"}) {
    const auto games = read_pgn(text);
    ASSERT_EQ(games.size(), 1) << text;
    EXPECT_EQ(games[0].moves, "e4 e5");
    EXPECT_EQ(games[0].terminator, "1/2-1/2");
  }
}

TEST(PgnReader, ReadsTagValuesAsProgramsWriteThem) {
  for (const auto& [written, value] : NamedValues{{R"(a \"b\" \\)", R"(a "b" \)"},
                                                  {R"(a "b" c)", R"(a "b" c)"},
                                                  {R"(C:\new\x41\)", R"(C:\new\x41\)"},
                                                  {R"(a\"] b)", R"(a"] b)"},
                                                  {"two\nlines", "two\nlines"},
                                                  {"Réti", "Réti"},
                                                  {"挑夹棋", "挑夹棋"}}) {
    const auto games = read_pgn("[White \"" + written + "\"]\n[Black \"B\"]\n\n1-0\n");
    ASSERT_EQ(games.size(), 1) << written;
    EXPECT_EQ(games[0].tag("White"), value);
    EXPECT_EQ(games[0].tag("Black"), "B");
  }
}

TEST(PgnReader, DamageEndsWithItsGame) {
  for (const auto& [damaged, fault] :
       NamedValues{{"[Event \"e\"]\n\n1. e4 {never closed 1-0\n\n", "a comment is never closed"},
                   {"[Event \"e\"]\n\n1. e4 (1. d4 1-0\n\n", "a variation is never closed"},
                   {"[Event \"e\"]\n[White \"A\n[Black \"B\"]\n\n1-0\n", "a tag is malformed"},
                   {"[Event e]\n[White \"A\"]\n\n1-0\n", "a tag is malformed"},
                   {"[Event \"e\"]\n\n1. e4 e5\n", ""},
                   {"[Event \"tags only\"]\n[Result \"1-0\"]\n", ""},
                   {"[White \"tags only\"]\n[Event \"e\"]\n\n", ""}}) {
    const auto games = read_pgn(damaged + sound_game);
    ASSERT_EQ(games.size(), 2) << damaged;
    EXPECT_EQ(games[0].fault, fault);
    EXPECT_EQ(games[1].fault, "");
    EXPECT_EQ(games[1].tags.size(), 3);
    EXPECT_EQ(games[1].moves, "e4 e5");
  }
  EXPECT_EQ(read_pgn("[Event \"e\"]\n\n1. e4 e")[0].fault, "the file ends before the game does");
  EXPECT_EQ(read_pgn("[Event \"e\"]\n\n1. e4 e5\n")[0].fault, "");
}

TEST(PgnReader, ReadsEveryEncodingAndLineEndAcrossBlocks) {
  constexpr std::size_t game_count = 1500;
  // Each padding puts other characters, and halves of CRLF, at the ends of the blocks.
  for (std::size_t padding = 0; padding < 32; ++padding) {
    const std::u16string_view ending = padding % 3 == 0   ? u"\r\n"
                                       : padding % 3 == 1 ? u"\r"
                                                          : u"\n";
    std::u16string text = u"\uFEFF" + std::u16string(padding, u' ');
    for (std::size_t i = 0; i < game_count; ++i) {
      text.append(u"[White \"😀😀😀😀😀棋\"]").append(ending).append(u"1-0").append(ending);
    }
    std::string bytes;
    const bool big_endian = padding % 2 == 0;
    for (const char16_t unit : text) {
      bytes += static_cast<char>(big_endian ? unit >> 8 : unit);
      bytes += static_cast<char>(big_endian ? unit : unit >> 8);
    }
    if (padding % 5 == 0) bytes = std::filesystem::path(text).string();  // As UTF-8.
    const auto games = read_pgn(bytes);
    ASSERT_EQ(games.size(), game_count);
    EXPECT_EQ(games.back().line, 2 * game_count - 1);
    EXPECT_TRUE(std::ranges::all_of(
        games, [](const PgnGame& game) { return game.tag("White") == "😀😀😀😀😀棋"; }));
  }
}

TEST(PgnReader, RefusesInputPastItsLimits) {
  using testing::HasSubstr;
  const auto refusal = [](const char* text) {
    return testing::ThrowsMessage<std::runtime_error>(HasSubstr(text));
  };
  EXPECT_THAT([] { read_pgn("\n" + std::string(max_game_bytes + 1, 'x')); },
              refusal("test.pgn:2: the line is longer than the limit of 16 MB"));
  std::string tags;
  for (int i = 0; i <= 1000; ++i) tags += "[T" + std::to_string(i) + " \"\"]\n";
  EXPECT_THAT([&] { read_pgn(tags); }, refusal("limit of 1000 tags"));
  EXPECT_THAT([] { read_pgn("\x1F\x8B\x08"); }, refusal("is compressed"));
}

TEST(PgnWriter, WritesAStandardGame) {
  GameRecord game;
  game.number = 4;
  game.round = game.pair = 2;
  game.result = GameResult::p2win;
  game.reason = EndReason::time;
  game.started = "2026-01-31T09:30:00Z";
  game.opening = "xxxxx/5/5/5/ooooo o 3";
  game.moves = "a1a2 0000 b1b2";
  game.stats = {{.micros = 13250, .depth = 7, .nodes = 1234, .score = -12, .clock_ms = 61985},
                {},
                {.depth = 9, .mate = 5}};
  EventRecord event;
  event.uid = "u";
  event.name = "test";
  EXPECT_EQ(to_pgn(game, event, {.name = "v", .label = "v"},
                   {.name = "bot", .label = "bot#2", .fingerprint = "f", .limits = "tc=60+1"},
                   {.name = "\"q\"\n", .label = "\"q\"\n", .limits = "tc=60+1 timemargin=0"}, true),
            R"pgn([Event "test"]
[Site "?"]
[Date "2026.01.31"]
[Round "2"]
[White "bot#2"]
[Black "\"q\"\n"]
[Result "0-1"]
[Variant "v"]
[SetUp "1"]
[FEN "xxxxx/5/5/5/ooooo o 3"]
[PlyCount "3"]
[Termination "time forfeit"]
[TimeControl "60+1"]
[Reason "time"]
[Started "2026-01-31T09:30:00Z"]
[EventId "u"]
[GameNumber "4"]
[Pair "2"]
[WhiteName "bot"]
[WhiteId "f"]

2... a1a2 {-0.12/7 0.013250s n=1234 [%clk 0:01:01.985]} 3. 0000 b1b2 {+M5/9}
0-1

)pgn");
}

RC_GTEST_PROP(PgnWriter, AnyTextComesBack, (const std::string& bytes)) {
  const std::string text = "\\" + valid_utf8(bytes) + "\"]\\";
  PortableGame game{.event = text, .event_uid = "u", .variant = {text, text, "f"}, .rules = text};
  game.p1 = {text, text + "1", ""};
  game.p2 = {" ? ", " ? ", text};
  game.record.number = 1;
  game.record.detail = text;
  game.record.tags = {{"Site", text}, {"Annotator", text}};
  const auto games = read_pgn(to_pgn(game));
  RC_ASSERT(games.size() == 1U);
  const PortableGame back = parsed_game(games[0]).game;
  RC_ASSERT(back.event == text && back.rules == text && back.record.detail == text);
  RC_ASSERT(back.p1 == game.p1 && back.p2 == game.p2 && back.variant == game.variant);
  RC_ASSERT(back.record.tags == game.record.tags);
}

RC_GTEST_PROP(MoveComment, AnyStatisticsComeBack, ()) {
  MoveStats stats;
  for (auto* value :
       {&stats.micros, &stats.depth, &stats.nodes, &stats.score, &stats.mate, &stats.clock_ms}) {
    if (*rc::gen::arbitrary<bool>()) *value = *rc::gen::arbitrary<std::int64_t>();
  }
  RC_ASSERT(parse_move_comment(move_comment(stats)) == stats);
}

TEST(MoveComment, ReadsOtherRunners) {
  EXPECT_EQ(
      parse_move_comment("+0.31/18 1.5s, tl=58.6s, latency=0.001s, n=901, sd=25"),
      (MoveStats{.micros = 1500000, .depth = 18, .nodes = 901, .score = 31, .clock_ms = 58600}));
  EXPECT_EQ(parse_move_comment("-M4/245 0.002s, Black mates"),
            (MoveStats{.micros = 2000, .depth = 245, .mate = -4}));
  EXPECT_EQ(parse_move_comment("0.00/30 12s").score, 0);
  EXPECT_EQ(parse_move_comment("[%eval -0.4] [%clk 1:00:03]"), (MoveStats{.clock_ms = 3603000}));
  EXPECT_EQ(parse_move_comment("wins 1/2 of the pawns, as in 1984 - or +"), MoveStats{});
}

}  // namespace
}  // namespace tiaojia::arena
