#include <fmt/format.h>

#include <cmath>

#include "tests/arena/support/arena_folder.hpp"
#include "tests/arena/support/stored_games.hpp"

namespace tiaojia::test {
namespace {

class RatingsCommand : public ArenaFolder {
 protected:
  Arguments command_for(const std::string& pgn, Arguments flags) {
    flags.insert(flags.begin(), {"ratings", "-pgn", folder.write("games.pgn", pgn)});
    return flags;
  }
  json list_of(const std::string& pgn, const Arguments& flags = {}) {
    return json_output(command_for(pgn, flags));
  }
  std::string text_of(const std::string& pgn, const Arguments& flags = {}) {
    return output(command_for(pgn, flags));
  }

  /// A scores three quarters against B, and B as much against C, on either side.
  const std::string chain = pgn_games("A", "B", 6, 3, 1) + pgn_games("B", "A", 1, 3, 6) +
                            pgn_games("B", "C", 5, 5, 0) + pgn_games("C", "B", 0, 5, 5);
  const double three_to_one = 400 * std::log10(3.0);
};

TEST_F(RatingsCommand, AgreesWithOrdoFromPgnAndFromTheDatabase) {
  for (const std::string pool : {"two_players", "round_robin_5", "draws_85", "unicode_names"}) {
    const std::string pgn = vector_path("pools/" + pool + ".pgn");
    const json ordo = json::parse(read_file(vector_path("pools/" + pool + ".json")));
    output({"import", pgn});
    for (const auto& [key, advantage] :
         {std::pair{"no_advantage", "0"}, {"fitted_advantage", "fit"}}) {
      const json list = json_output({"ratings", "-pgn", pgn, "-advantage", advantage});
      EXPECT_EQ(json_output({"ratings", "-event", pool, "-advantage", advantage}), list);
      const double tolerance = advantage == std::string("0") ? 1e-4 : 0.03;
      EXPECT_NEAR(list["advantage"], ordo.at(key).at("advantage"), tolerance);
      EXPECT_EQ(list["players"].size(), ordo[key]["players"].size());
      for (const auto& [name, expected] : ordo[key]["players"].items()) {
        const json& player = player_in(list, name);
        EXPECT_NEAR(player["elo"], expected["rating"], tolerance);
        EXPECT_NEAR(player["error95"], expected["error95"],
                    0.1 * expected["error95"].get<double>());
        EXPECT_EQ(player["games"], expected["played"]);
        EXPECT_EQ(player["points"], expected["points"]);
      }
    }
  }
}

TEST_F(RatingsCommand, PrintsTheListAndALabelledCrosstable) {
  const std::string text = text_of(chain);
  EXPECT_THAT(text, HasSubstr("Ratings from 40 games of standard\n"));
  EXPECT_THAT(text, testing::ContainsRegex("1  A +190.8 +[0-9.]+ +20 +75.0% +30.0% +0 +9[0-9.]+%"));
  EXPECT_THAT(text, testing::ContainsRegex("2  B +0.0 "));
  EXPECT_THAT(text, HasSubstr("distance from the list's mean"));
  EXPECT_THAT(text, HasSubstr("#  Player     1.A      2.B      3.C\n"
                              "1  A            .   12-6-2        .\n"
                              "2  B       2-6-12        .  10-10-0\n"
                              "3  C            .  0-10-10        .\n"));
  const std::vector<std::string> csv = lines_of(text_of(chain, {"-csv"}));
  ASSERT_EQ(csv.size(), 4);
  EXPECT_THAT(csv[3], testing::MatchesRegex("3,C,-190.85,[0-9.]+,20,5,0.2500,0,10,10,0,,,1,,"));
}

TEST_F(RatingsCommand, AnchorsExcludesAndCompares) {
  const json list =
      list_of(chain, {"-anchor", "C=-100", "-compare", "A", "C", "-compare", "C", "B"});
  EXPECT_EQ(player_in(list, "C")["elo"], -100);
  EXPECT_NEAR(player_in(list, "A")["elo"], 2 * three_to_one - 100, 1e-6);
  EXPECT_NEAR(list["differences"][0]["error95"], player_in(list, "A")["error95"], 1e-6);
  EXPECT_NEAR(list["differences"][1]["elo"], -three_to_one, 1e-6);
  EXPECT_NEAR(list["differences"][1]["los"], 1 - player_in(list, "B")["los"].get<double>(), 1e-9);

  const json two = list_of(chain, {"-exclude", "C", "-advantage", "-20"});
  EXPECT_EQ(two["games"], 20);
  EXPECT_EQ(two["players"].size(), 2);
  EXPECT_EQ(two["advantage"], -20);
  output({"import", "games.pgn"});
  EXPECT_EQ(json_output({"ratings", "-exclude", "C", "-advantage", "-20"}), two);
}

TEST_F(RatingsCommand, MarksSweepsDrawsAndGroups) {
  const std::string pgn = chain + pgn_games("top", "A", 9, 0, 0) + pgn_games("C", "low", 9, 0, 0) +
                          pgn_games("X", "Y", 0, 4, 0);
  const json list = list_of(pgn, {"-compare", "X", "A"});
  std::string order;
  for (const json& player : list["players"]) order += player["name"].get<std::string>() + " ";
  EXPECT_EQ(order, "top A B C low X Y ");
  EXPECT_EQ(player_in(list, "top")["bound"], "at-least");
  EXPECT_EQ(player_in(list, "low")["bound"], "at-most");
  EXPECT_EQ(player_in(list, "X")["group"], 2);
  EXPECT_EQ(list["differences"][0]["elo"], nullptr);
  EXPECT_THAT(text_of(pgn), testing::AllOf(HasSubstr(">="), HasSubstr("2 groups that never met")));

  for (const auto& [games, note] :
       {std::pair{pgn_games("A", "B", 0, 9, 0), "Every game was drawn"},
        {pgn_games("A", "B", 9, 0, 0), "A clean sweep"},
        {pgn_games("A", "B", 1, 0, 0), "cannot measure"},
        {pgn_games("A", "B", 4, 0, 0) + pgn_games("B", "A", 4, 0, 0), "Player 1 won every game"}}) {
    const std::string text = text_of(games);
    EXPECT_THAT(text, HasSubstr(note));
    EXPECT_THAT(text, Not(testing::ContainsRegex("nan|inf|-0\\.0 | 0\\.0 +[0-9]+ +[0-9.]+%")));
  }
}

TEST_F(RatingsCommand, RatesEachVariantBesideTheWhole) {
  const std::string wulu = "[Variant \"Wulu\"]\n[Event \"one\"]\n";
  const std::string titled = "[Variant \"挑夹棋\"]\n[Event \"two\"]\n";
  const std::string pgn = pgn_games("A", "B", 3, 0, 1, wulu) + pgn_games("B", "A", 1, 0, 3, wulu) +
                          pgn_games("A", "B", 3, 0, 1, titled) +
                          pgn_games("B", "A", 3, 0, 1, titled) + pgn_games("A", "C", 0, 1, 0, wulu);
  const json list = list_of(pgn, {"-anchor", "B=0"});
  ASSERT_EQ(list["variants"].size(), 2);
  EXPECT_EQ(list["variants"][0]["variant"], "tiaojiaqi");
  EXPECT_NEAR(list["variants"][0]["advantage"], three_to_one, 1e-6);
  EXPECT_NEAR(player_in(list["variants"][1], "A")["elo"], three_to_one, 1e-6);
  EXPECT_THAT(text_of(pgn),
              testing::ContainsRegex("Player +tiaojiaqi +wulu\n(.*\n)*C +\\. +[0-9]"));
  EXPECT_THAT(text_of(pgn + pgn_games("A", "B", 1, 0, 0)), HasSubstr("A clean sweep"));
  output({"import", folder.write("games.pgn", pgn)});
  for (const Arguments& flags : {Arguments{"-variant", "挑夾棋"}, {"-event", "two"}}) {
    EXPECT_EQ(list_of(pgn, flags)["games"], 8);
    EXPECT_EQ(json_output({"ratings", flags[0], flags[1]}), list_of(pgn, flags));
  }
  EXPECT_EQ(json_output({"ratings", "-variant", "wulu,tiaojiaqi", "-event", "one", "two"})["games"],
            17);
}

TEST_F(RatingsCommand, FindsPairsInOtherRunnersFiles) {
  // The opening decides each pair, so these games say that the two are very close.
  const auto match = [](const auto& tags_of, const auto& moves_of) {
    std::string pgn;
    for (const bool swapped : {false, true}) {
      for (int i = 1; i <= 40; ++i) {
        const int pair = swapped ? 41 - i : i;
        pgn += pgn_game(swapped ? "B" : "A", swapped ? "A" : "B", pair % 2 == 0 ? "1-0" : "0-1",
                        tags_of(pair), moves_of(pair));
      }
    }
    return pgn;
  };
  const auto none = [](int) { return ""; };
  const auto each = [](const char* pattern) {
    return [=](int pair) { return fmt::format(fmt::runtime(pattern), pair); };
  };
  const double unpaired = list_of(match(none, none))["players"][0]["error95"];
  int copy = 0;
  for (const std::string& pgn :
       {match(each("[Round \"{}\"]\n"), none), match(each("[FEN \"8/{} w\"]\n"), none),
        match(none, each("1. e4 {{book}} m{} {{book}} 2. d4 {{+0.1/3}}"))}) {
    const json list = list_of(pgn);
    EXPECT_EQ(list["pairs"], 40);
    EXPECT_LT(list["players"][0]["error95"], unpaired / 3);
    const std::string database = fmt::format("{}.db", ++copy);
    output({"import", "games.pgn", "-db", database});
    EXPECT_EQ(json_output({"ratings", "-db", database}), list);
  }
}

TEST_F(RatingsCommand, CountsCopiesOnceAndForfeitsForTheLoser) {
  std::string pgn = pgn_game("A", "B", "0-1", "[Termination \"Time forfeit\"]\n", "e4");
  for (int i = 0; i < 30; ++i) pgn += pgn_game("A", "B", "1-0", "", "e4");
  const json list = list_of(pgn);
  EXPECT_EQ(list["distinct_games"], 2);
  EXPECT_EQ(player_in(list, "A")["forfeits"], 1);
  EXPECT_EQ(player_in(list, "B")["forfeits"], 0);
  EXPECT_THAT(text_of(pgn), HasSubstr("Only 2 of the 31 games are distinct"));
}

TEST_F(RatingsCommand, SaysWhatItSkippedAndWhy) {
  const std::string pgn = pgn_game("A", "B", "1-0") + pgn_game("A", "B", "*") +
                          pgn_game("A", "B", "*") + pgn_game("A", "?", "1-0") +
                          pgn_game("A", "A", "1-0") + pgn_game("A", "B", "2-2") +
                          "[White \"A\"][Black \"B\"][Result \"1-0\"] e4 0-1\n" +
                          "[White \"A\"][Black \"B\"][Result \"1-0\"] e4 e";
  const Finished finished = run({"ratings", "-pgn", "-"}, pgn);
  EXPECT_THAT(finished.out, HasSubstr("from 1 game "));
  EXPECT_EQ(finished.err,
            "Skipped 7 games:\n"
            "  2: the game is unfinished (first at -:7)\n"
            "  1: a player has no name (first at -:19)\n"
            "  1: both sides have the same player (first at -:25)\n"
            "  1: the result is missing or unreadable (first at -:31): '2-2'\n"
            "  1: the Result tag and the moves give different results (first at -:37)\n"
            "  1: the file ends before the game does (first at -:38)\n");
}

TEST_F(RatingsCommand, CountsAGameInTwoFilesOnce) {
  StoredEvent{}.write(folder / "results.db");
  StoredEvent{.pairs = 4}.write(folder / "earlier.db");
  output({"export", "-o", "all.pgn"});
  output({"export", "-o", "earlier.pgn", "-db", "earlier.db"});
  json list = json_output({"ratings", "-pgn", "earlier.pgn", "all.pgn"});
  EXPECT_EQ(list["skipped"][0]["games"], 8);
  list["skipped"].clear();
  EXPECT_EQ(list, json_output({"ratings"}));
  EXPECT_EQ(list_of(chain, {folder.write("copy.pgn", chain)})["games"], 40);
}

TEST_F(RatingsCommand, NamesTheCauseOfAFailure) {
  EXPECT_THAT(failure(1, {"ratings"}), HasSubstr("results.db: no such file"));
  EXPECT_THAT(failure(1, {"ratings", "-pgn", "x.pgn"}), HasSubstr("cannot read x.pgn"));
  EXPECT_THAT(failure(1, {"ratings", "-pgn", "."}), HasSubstr("it is a folder"));
  EXPECT_THAT(failure(1, command_for("", {})), HasSubstr("no games to rate"));
  for (const Arguments& flags :
       {Arguments{"-anchor", "a=0"}, {"-exclude", "a"}, {"-compare", "B", "a"}}) {
    EXPECT_THAT(failure(1, command_for(chain, flags)), HasSubstr("'a'; did you mean A?"));
  }
  EXPECT_THAT(failure(1, command_for(chain, {"-variant", "wulu"})), HasSubstr("have: standard"));
  for (const Arguments& flags : {Arguments{"-anchor", "A"},
                                 {"-anchor", "A=nan"},
                                 {"-anchor", "A=1e9"},
                                 {"-anchor", "A=1", "A=2"},
                                 {"-advantage", "much"},
                                 {"-compare", "A"},
                                 {"-compare", "A", "B", "C"},
                                 {"-json", "-csv"}}) {
    EXPECT_THAT(failure(2, command_for(chain, flags)), HasSubstr(flags[0].substr(1, 4)));
  }
}

}  // namespace
}  // namespace tiaojia::test
