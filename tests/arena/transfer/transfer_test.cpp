// export and import.
#include <filesystem>
#include <sstream>

#include "arena/base/unicode.hpp"
#include "arena/formats/csv.hpp"
#include "engine/rules/variant_file.hpp"
#include "tests/arena/support/arena_folder.hpp"
#include "tests/arena/support/stored_games.hpp"

namespace tiaojia::test {
namespace {

class EachFormat : public ArenaFolder, public testing::WithParamInterface<std::string> {
 protected:
  const std::string file = "games." + GetParam();
};
INSTANTIATE_TEST_SUITE_P(Transfer, EachFormat, testing::Values("pgn", "csv", "jsonl"));

TEST_P(EachFormat, LosesNothingAndAddsNothingTwice) {
  // The second `new` and the second `tiaojiaqi` have the first games.
  const std::string original = folder / "results.db";
  StoredEvent{.name = "empty", .uid = "0", .pairs = 0}.write(original);
  const VariantPtr altered =
      parse_variant("name = 'tiaojiaqi'\nbase = 'tiaojiaqi'\nmove = 'step'\n");
  StoredEvent{.name = "first",
              .uid = "1",
              .first = {.name = "new", .fingerprint = "f3"},
              .variant = altered}
      .write(original);
  StoredEvent{}.write(original);
  output({"export", "-private", "-o", file});
  EXPECT_EQ(output({"import", file}), file + ": added 0 games; 24 there already\n");
  EXPECT_EQ(output({"import", file, "-db", "copy.db"}), file + ": added 24 games\n");
  EXPECT_THAT(output({"import", file, "-db", "copy.db"}), HasSubstr("added 0 games"));

  EXPECT_EQ(output({"export", "-private", "-format", GetParam(), "-db", "copy.db"}),
            read_file(folder / file));
  EXPECT_EQ(json_output({"ratings", "-db", "copy.db"}), json_output({"ratings"}));
  const auto before = games_in(original);
  const auto after = games_in(folder / "copy.db");
  ASSERT_EQ(after.size(), before.size());
  const auto facts = [](const arena::GameRecord& game) {
    return std::tie(game.number, game.pair, game.round, game.result, game.reason, game.opening,
                    game.moves, game.detail, game.started);
  };
  for (std::size_t i = 0; i < before.size(); ++i) {
    EXPECT_EQ(facts(after[i]), facts(before[i]));
    EXPECT_EQ(after[i].stats,
              GetParam() == "csv" ? std::vector<arena::MoveStats>() : before[i].stats);
  }
  auto variants = arena::Store(folder / "copy.db", arena::Store::Mode::existing).variants();
  EXPECT_EQ(variants[after[0].variant].label, "tiaojiaqi#2");
  EXPECT_EQ(variants[after[0].variant].definition, to_toml(*altered));
  EXPECT_EQ(variants[after[12].variant].definition, to_toml(builtin_definition("tiaojiaqi")));
}

TEST_P(EachFormat, NeverTakesAGameThatIsCutOff) {
  StoredEvent{}.write(folder / "results.db");
  const std::string whole = output({"export", "-format", GetParam()});
  const std::string last_moves = games_in(folder / "results.db").back().moves;
  folder.write(file, whole.substr(0, whole.rfind(last_moves.substr(last_moves.size() - 4))));
  const Finished finished = run({"import", file, "-db", "copy.db"});
  EXPECT_THAT(finished.out, HasSubstr("added 11 games"));
  EXPECT_THAT(finished.err, HasSubstr("Skipped 1 game"));
  EXPECT_EQ(output({"import", "-", "-db", "copy.db"}, whole),
            "-: added 1 game; 11 there already\n");
}

const std::vector<std::string> awkward_names = {
    "say \"hi\"", "a,b;c",    "=1+1",    "'=1+1",       "<script>alert(1)</script>",
    "two\nlines", "挑夹棋手", "back\\n", "\x1b[31mred", "x'); DROP TABLE games;--"};

/// Each name beats the next, in an event and a variant named like it.
std::string awkward_pgn() {
  std::vector<std::string> names;
  for (const std::string& name : awkward_names) {
    std::string& escaped = names.emplace_back();
    for (const char c : name) escaped.append(c == '"' || c == '\\' ? "\\" : "") += c;
  }
  std::string pgn;
  for (std::size_t i = 0; i < names.size(); ++i) {
    pgn += pgn_game(names[i], names[(i + 1) % names.size()], "1-0",
                    "[Event \"" + names[i] + "\"]\n[Variant \"" + names[i] + "\"]\n");
  }
  return pgn;
}

std::vector<std::vector<std::string>> csv_rows(const std::string& text) {
  std::istringstream input(text);
  arena::LineReader lines(input, "csv");
  std::vector<std::vector<std::string>> rows;
  arena::read_csv(lines, ',', [&](const auto& row, std::int64_t) { rows.push_back(row); });
  return rows;
}

TEST_P(EachFormat, KeepsAwkwardNames) {
  output({"import", folder.write("awkward.pgn", awkward_pgn())});
  output({"export", "-o", file});
  output({"import", file, "-db", "copy.db"});
  const auto lines = lines_of(output({"export", "-format", "jsonl", "-db", "copy.db"}));
  ASSERT_EQ(lines.size(), awkward_names.size());
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const json game = json::parse(lines[i]);
    EXPECT_EQ(game["p1"], awkward_names[i]);
    EXPECT_EQ(game["event"], awkward_names[i]);
    EXPECT_EQ(game["variant"].get<std::string>().substr(0, 4), awkward_names[i].substr(0, 4));
  }
}

TEST_P(EachFormat, KeepsEveryCharacterOfARefereesMoves) {
  std::string moves = "(1,2)";
  for (char c = 1; c < 127; ++c) {
    if (std::string_view(" \t\r\n").find(c) == std::string_view::npos) moves += {' ', c, 'a', c};
  }
  const json game = {{"event", "e"}, {"event_id", "1"}, {"game", 1},        {"variant", "race"},
                     {"p1", "a"},    {"p2", "b"},       {"result", "draw"}, {"moves", moves}};
  output({"import", folder.write("odd.jsonl", game.dump() + "\n")});
  output({"export", "-o", file});
  output({"import", file, "-db", "copy.db"});
  EXPECT_EQ(games_in(folder / "copy.db").at(0).moves, moves);
}

using Transfer = ArenaFolder;

TEST_F(Transfer, AFileNamedForJsonGetsJsonLines) {
  StoredEvent{}.write(folder / "results.db");
  for (const char* name : {"games.json", "games.NDJSON"}) {
    output({"export", "-o", name});
    EXPECT_EQ(read_file(folder / name), output({"export", "-format", "jsonl"}));
  }
}

TEST_F(Transfer, AwkwardNamesAreTextInEveryOutput) {
  output({"import", folder.write("awkward.pgn", awkward_pgn())});
  const json list = json_output({"ratings"});
  const std::string text = output({"ratings"});
  for (const std::string& name : awkward_names) {
    EXPECT_EQ(player_in(list, name)["games"], 2);
    EXPECT_THAT(text, HasSubstr(arena::printable(name)));
  }
  EXPECT_THAT(text, Not(HasSubstr("\x1b")));
  const std::vector<std::string> lines = lines_of(text);
  for (std::size_t row = 2; row < 1 + awkward_names.size(); ++row) {
    EXPECT_EQ(arena::display_width(lines[row]), arena::display_width(lines[1])) << lines[row];
  }

  for (const std::string& csv :
       {output({"ratings", "-csv"}), output({"export", "-format", "csv"})}) {
    for (const char* cell : {R"(,"say ""hi""",)", R"(,"a,b;c",)", ",'=1+1,", ",''=1+1,",
                             ",\"two\nlines\",", ",挑夹棋手,", ",<script>alert(1)</script>,"}) {
      EXPECT_THAT(csv, HasSubstr(cell));
    }
    const auto rows = csv_rows(csv);
    for (const auto& row : rows) {
      EXPECT_EQ(row.size(), rows[0].size());
      EXPECT_THAT(row, testing::Each(Not(testing::StartsWith("="))));
    }
  }

  const std::string pgn = output({"export"});
  for (const char* tag :
       {R"([White "say \"hi\""])", R"([White "two\nlines"])", "[White \"挑夹棋手\"]"}) {
    EXPECT_THAT(pgn, HasSubstr(tag));
  }
  EXPECT_EQ(json_output({"ratings", "-pgn", folder.write("back.pgn", pgn)}), list);
}

TEST_F(Transfer, KeepsAForeignGamesTagsMovesAndScores) {
  const std::string game =
      "[Event \"Open\"]\r\n[Site \"Köln\"]\r\n[Date \"1990.??.??\"]\r\n[Round \"3.1\"]\r\n"
      "[White \"Réti, R.\"]\r\n[Black \"B\"]\r\n[Result \"1-0\"]\r\n[ECO \"A04\"]\r\n"
      "[FEN \"8/8/8/8/8/8/8/K6k b - - 0 12\"]\r\n\r\n"
      "12... Kh2 {+0.30/12 1.5s} (12... Kg1) 13. Kb1 1-0\r\n\r\n";
  // Alike as they are, these are two games.
  EXPECT_THAT(output({"import", folder.write("a.pgn", game + game)}), HasSubstr("added 2 games"));
  EXPECT_THAT(output({"import", "-"}, game + game), HasSubstr("added 0 games"));
  const std::string pgn = output({"export"});
  EXPECT_THAT(pgn, HasSubstr("[Event \"Open\"]\n[Site \"Köln\"]\n[Date \"1990.??.??\"]\n"
                             "[Round \"3.1\"]\n[White \"Réti, R.\"]\n"));
  EXPECT_THAT(pgn, HasSubstr("[ECO \"A04\"]"));
  EXPECT_THAT(pgn, HasSubstr("\n12... Kh2 {+0.30/12 1.500000s} 13. Kb1 1-0\n"));
  EXPECT_THAT(output({"import", "-"}, pgn), HasSubstr("added 0 games"));
  EXPECT_THAT(output({"import", "-"}, pgn_game("C", "D", "0-1", "[Event \"Open\"]\n")),
              HasSubstr("The event 'Open' is 'Open#2' here"));
}

TEST_F(Transfer, RefereesForeignGamesOfOurVariants) {
  const StoredEvent event;
  event.write(folder / "results.db");
  const std::string move = event.game(1).moves.substr(0, 4);
  std::string upper = move;
  for (char& c : upper) c = static_cast<char>(std::toupper(c));
  const std::string variant = "[Variant \"TiaoJiaQi\"]\n";
  const Finished finished =
      run({"import", "-"}, pgn_game("A", "B", "1-0", variant, "1. " + upper + "!") +
                               pgn_game("A", "B", "1-0", variant, "1. e4"));
  EXPECT_THAT(finished.err, HasSubstr("1: the position or a move is illegal"));
  const auto games = games_in(folder / "results.db");
  ASSERT_EQ(games.size(), 13);
  EXPECT_EQ(games.back().moves, move);
  EXPECT_EQ(games.back().variant, games[0].variant);
  EXPECT_EQ(games.back().opening, games[0].opening);
}

TEST_F(Transfer, ReadsASpreadsheetOfResults) {
  const Finished finished =
      run({"import", folder.write("club.csv",
                                  "\uFEFFClub night\r\n\r\nResult; P1;P2;Table\r\n"
                                  "1-0;\"A; jr\";B;1\r\n;;;\r\nDRAW;B;C;2\r\n"
                                  "later;A;C;3\r\n")});
  EXPECT_THAT(finished.out, HasSubstr("added 2 games"));
  EXPECT_THAT(finished.err, HasSubstr("club.csv:7)"));
  EXPECT_EQ(player_in(json_output({"ratings", "-event", "club"}), "A; jr")["wins"], 1);
}

TEST_F(Transfer, ReadsJsonLinesFromAScript) {
  const Finished finished = run({"import", folder.write("club.jsonl", R"(# results
{"p1": " A ", "p2": "B", "result": "1-0", "pair": 7}
{"p1": "B", "p2": "A", "result": "draw", "pair": 7, "moves": "e4 e5"}
{"p1": "B", "p2": "A", "result": "draw", "moves": "e4 {"}
)")});
  EXPECT_THAT(finished.err, HasSubstr("1: the line is not a JSON object"));
  EXPECT_THAT(finished.err, HasSubstr("1: the moves hold text that is no move"));
  const json list = json_output({"ratings"});
  EXPECT_EQ(list["pairs"], 1);
  EXPECT_EQ(player_in(list, "A")["points"], 1.5);
}

TEST_F(Transfer, AFailedImportAddsNothing) {
  folder.write("good.pgn", pgn_game("A", "B", "1-0"));
  EXPECT_THAT(failure(1, {"import", "good.pgn", "none.pgn"}), HasSubstr("cannot read none.pgn"));
  EXPECT_FALSE(std::filesystem::exists(folder / "results.db"));
  StoredEvent{}.write(folder / "results.db");
  for (const auto& [file, cause] :
       {std::pair{folder.write("notes.txt", "some words\n"), "holds no usable games"},
        {folder.write("a.csv", "white,black\nA,B\n"), "columns p1, p2 and result"},
        {folder.write("b.csv", "p1,p2,result\n\"A,B,draw\n\n"), "b.csv:2: a quote is never closed"},
        {folder.write("c.jsonl", "{\"p1\":" + std::string(100000, '[')), "not a JSON object"}}) {
    EXPECT_THAT(failure(1, {"import", "good.pgn", file}), HasSubstr(cause));
  }
  EXPECT_THAT(failure(1, {"import", "results.db"}), HasSubstr("is a database"));
  EXPECT_EQ(games_in(folder / "results.db").size(), 12);
}

TEST_F(Transfer, AFailedExportLosesNothing) {
  StoredEvent{}.write(folder / "results.db");
  folder.write("old.pgn", "old");
  EXPECT_THAT(failure(1, {"export", "-o", "results.db"}), HasSubstr("it is a database"));
  EXPECT_THAT(failure(1, {"export", "-o", "no/such.pgn"}), HasSubstr("cannot write no/such.pgn"));
  EXPECT_THAT(failure(1, {"export", "-o", "/dev/full"}), HasSubstr("No space left"));
  EXPECT_THAT(failure(1, {"export", "-event", "mach", "-o", "old.pgn"}), HasSubstr("mean match?"));
  EXPECT_THAT(failure(2, {"export", "-format", "xml"}), HasSubstr("pgn, csv or jsonl"));
  EXPECT_EQ(read_file(folder / "old.pgn"), "old");
  EXPECT_EQ(games_in(folder / "results.db").size(), 12);
}

}  // namespace
}  // namespace tiaojia::test
