#include <fmt/format.h>
#include <gmock/gmock.h>

#include "tests/arena/web/served_page.hpp"

namespace tiaojia::test {
namespace {

using testing::HasSubstr;

void play_mock_event(const TempDir& folder, const Arguments& flags) {
  const std::string mock = "cmd=" + test_program("mock-engine");
  Arguments words = {"run",
                     "-engine",
                     mock,
                     "name=greedy",
                     "arg=style=greedy",
                     "-engine",
                     mock,
                     "name=</script>",
                     "-each",
                     "depth=1",
                     "-event",
                     "e",
                     "-srand",
                     "1"};
  words.insert(words.end(), flags.begin(), flags.end());
  run_arena(folder, words);
}

void import_pgn(const TempDir& folder, const std::string& tags, const std::string& moves) {
  run_arena(folder,
            {"import", folder.write("e.pgn", "[Event \"e\"]\n[White \"a\"]\n[Black \"b\"]\n" +
                                                 tags + "\n\n" + moves + "\n")});
}

Json only_game(const ServedPage& page) {
  const std::string event = page.get("/api/events").json().at(0)["name"];
  return page.get("/api/game?number=1&event=" + event).json();
}

Json report_part(const std::string& page, const std::string& id) {
  const std::string opening = "id=\"" + id + "\">";
  const std::size_t start = page.find(opening) + opening.size();
  return Json::parse(page.substr(start, page.find('<', start) - start));
}

std::int64_t sum_of_counts(const Json& rows) {
  std::int64_t games = 0;
  for (const Json& row : rows) games += row.back().get<std::int64_t>();
  return games;
}

TEST(ResultRoutes, ADatabaseMayAppearLater) {
  const TempDir folder;
  const ServedPage page(folder);
  EXPECT_EQ(page.get("/api/events").body, "[]");
  EXPECT_EQ(page.get("/api/standings?event=e").status, 404);
  play_mock_event(folder, {"-rounds", "3"});
  const Json event = page.get("/api/events").json().at(0);
  EXPECT_EQ(event["games"], 6);
  EXPECT_EQ(event["state"], "finished");
  EXPECT_EQ(page.get("/api/standings?event=e").json()["ratings"],
            Json::parse(run_arena(folder, {"ratings", "-json"})));
  EXPECT_EQ(page.get("/api/standings?event=other").status, 404);
  EXPECT_EQ(page.get("/api/game?event=e&number=7").status, 404);
  EXPECT_EQ(page.get("/api/games?event=e&offset=-1").status, 400);
}

TEST(ResultRoutes, FiltersAgreeWithTheRatingList) {
  const TempDir folder;
  play_mock_event(folder, {"-rounds", "5", "-variant", "wulu,waqi"});
  const ServedPage page(folder);
  const auto listed = [&](const std::string& query) {
    return page.get("/api/games?event=e&" + query).json();
  };
  const Json standings = page.get("/api/standings?event=e").json();
  for (const Json& player : standings["ratings"]["players"]) {
    const std::string query = "player=" + player["name"].get<std::string>() + "&outcome=";
    EXPECT_EQ(listed(query + "win")["total"], player["wins"]);
    EXPECT_EQ(listed(query + "draw")["total"], player["draws"]);
    EXPECT_EQ(listed(query + "loss")["total"], player["losses"]);
  }
  EXPECT_EQ(listed("variant=waqi")["total"], 10);
  EXPECT_EQ(listed("opponent=nobody")["total"], 0);
  const Json last = listed("order=newest&offset=1&limit=2")["games"];
  ASSERT_EQ(last.size(), 2U);
  EXPECT_EQ(last[0]["number"], 19);
}

TEST(ResultRoutes, AListStandsStillAndKnowsAGamesNeighbours) {
  const TempDir folder;
  play_mock_event(folder, {"-rounds", "2"});
  const ServedPage page(folder);
  const std::string latest = page.get("/api/games?event=e").json()["latest"].dump();
  play_mock_event(folder, {"-rounds", "3"});
  const Json list = page.get("/api/games?event=e&order=newest&around=3&through=" + latest).json();
  EXPECT_EQ(list["total"], 4);
  EXPECT_EQ(list["newer"], 2);
  EXPECT_EQ(list["previous"], 4);
  EXPECT_EQ(list["next"], 2);
}

TEST(ResultRoutes, APlayersFiguresAreThoseOfTheStatsCommand) {
  const TempDir folder;
  play_mock_event(
      folder, {"-engine", "cmd=" + test_program("mock-engine"), "name=shaky", "arg=fault=exit"});
  const ServedPage page(folder);
  EXPECT_EQ(page.get("/api/stats?name=greedy&event=e").json(),
            Json::parse(run_arena(folder, {"stats", "-player", "greedy", "-json"}))["players"]);
  EXPECT_EQ(sum_of_counts(page.get("/api/player?name=greedy").json()["counts"]), 4);
  EXPECT_EQ(page.get("/api/games?event=e&ending=forfeit").json()["total"], 4);
  EXPECT_EQ(page.get("/api/games?event=e&ending=stall").json()["total"], 0);
  EXPECT_EQ(page.get("/api/games?event=e&ending=junk").status, 400);
  EXPECT_EQ(page.get("/api/player?name=nobody").json()["kind"], "player");
  EXPECT_EQ(page.get("/api/stats?name=greedy&event=other").status, 404);
}

TEST(ResultRoutes, TheSprtPathEndsWhereTheTestDid) {
  for (const char* games : {"2", "1"}) {
    const TempDir folder;
    play_mock_event(folder, {"-sprt", "elo0=0", "elo1=100", "-games", games, "-concurrency", "2"});
    const Json sprt = ServedPage(folder).get("/api/standings?event=e").json()["sprt"];
    EXPECT_EQ(sprt["verdict"], "H1");
    const Json& path = sprt["path"];
    ASSERT_GT(path.size(), 2U);
    EXPECT_GE(path.back()[1], sprt["upper"]);
    EXPECT_LT(path[path.size() - 2][1], sprt["upper"]);
  }
}

TEST(ResultRoutes, MarksTheMoveThatLost) {
  const TempDir folder;
  // White errs at ply 2, is let off at ply 3, and errs again at ply 6.
  import_pgn(folder, "[Result \"1-0\"]\n[Variant \"waqi\"]",
             "c1b2 a3b3 b2a3 b3b2 a1b1 b2b3 b1b2 1-0");
  const Json frames = only_game(ServedPage(folder))["frames"];
  std::vector<std::size_t> errors;
  std::vector<std::size_t> decisive;
  for (std::size_t ply = 0; ply < frames.size(); ++ply) {
    if (frames[ply].contains("better")) errors.push_back(ply);
    if (frames[ply].contains("decisive")) decisive.push_back(ply);
  }
  EXPECT_THAT(errors, testing::ElementsAre(2, 3, 6));
  EXPECT_THAT(decisive, testing::ElementsAre(6));
}

TEST(ResultRoutes, AGameOfChessHasMovesButNoBoard) {
  const TempDir folder;
  import_pgn(folder, "[Result \"0-1\"]", "1. f3 e5 2. g4 Qh4# 0-1");
  const Json game = only_game(ServedPage(folder));
  EXPECT_EQ(game["rules"], nullptr);
  EXPECT_THAT(game["moves"].get<std::string>(), HasSubstr("Qh4"));
}

TEST(Report, HoldsTheChosenGamesAndNoNameAsMarkup) {
  const TempDir folder;
  play_mock_event(folder, {"-rounds", "3"});
  run_arena(folder, {"report", "-o", "r.html", "-games", "4"});
  const std::string page = read_file(folder / "r.html");
  const Json archive = report_part(page, "archive");
  EXPECT_EQ(archive[0]["standings"]["progress"]["players"], Json({"greedy", "</script>"}));
  EXPECT_EQ(archive[0]["standings"]["ratings"]["games"], 6);
  EXPECT_EQ(archive[0]["games"].size(), 4U);
  EXPECT_EQ(sum_of_counts(report_part(page, "overview")["counts"]), 6);
}

TEST(Report, NamesNoProgramUnlessItIsPrivateAndNoExcludedPlayer) {
  const TempDir folder;
  play_mock_event(folder, {"-engine", "cmd=" + test_program("mock-engine"), "name=shy-one",
                           "-tournament", "swiss", "-rounds", "2"});
  run_arena(folder, {"report", "-o", "public.html", "-exclude", "shy-one"});
  run_arena(folder, {"report", "-o", "private.html", "-private"});
  for (const char* secret : {"mock-engine", "shy-one"}) {
    EXPECT_EQ(read_file(folder / "public.html").find(secret), std::string::npos) << secret;
    EXPECT_NE(read_file(folder / "private.html").find(secret), std::string::npos) << secret;
  }
}

TEST(Report, HidesAnExcludedWinnerAndLetsItsResultsStand) {
  const TempDir folder;
  play_mock_event(folder, {"-engine", "cmd=" + test_program("mock-engine"), "name=third",
                           "-tournament", "knockout"});
  run_arena(folder, {"report", "-o", "all.html"});
  Json standings = report_part(read_file(folder / "all.html"), "archive")[0]["standings"];
  const std::string winner = standings["points"][0]["name"];
  run_arena(folder, {"report", "-o", "hidden.html", "-exclude", winner, "-private"});
  const Json archive = report_part(read_file(folder / "hidden.html"), "archive");
  EXPECT_THAT(archive.dump(), testing::Not(HasSubstr(winner)));
  standings["points"][0]["name"] = standings["points"][0]["player"] = "(hidden 1)";
  EXPECT_EQ(archive[0]["standings"]["points"], standings["points"]);
}

TEST(Report, HidesEveryVersionOfAnExcludedPlayer) {
  const TempDir folder;
  const std::string mock = "cmd=" + test_program("mock-engine");
  for (const char* depth : {"depth=1", "depth=2"}) {
    run_arena(folder, {"run", "-engine", mock, "name=shy-one", depth, "-engine", mock, "name=bold",
                       "depth=1", "-variant", "waqi"});
  }
  run_arena(folder, {"report", "-o", "r.html", "-exclude", "shy-one"});
  const std::string page = read_file(folder / "r.html");
  EXPECT_EQ(page.find("shy-one"), std::string::npos);
  EXPECT_EQ(report_part(page, "overview")["players"].size(), 3U);
}

TEST(Report, TakesMemoryInProportionToItsSize) {
  std::vector<double> peaks;
  std::vector<double> sizes;
  for (const int events : {20, 200}) {
    const TempDir folder;
    std::string pgn;
    for (int game = 0; game < 10 * events; ++game) {
      pgn += fmt::format(
          "[Event \"e{0}\"]\n[Round \"{1}\"]\n[White \"a{0}\"]\n[Black \"b\"]\n[Variant "
          "\"waqi\"]\n\n"
          "c1b2 a3b3 b2a3 b3b2 a1b1 b2b3 b1b2 1-0\n\n",
          game / 10, game);
    }
    run_arena(folder, {"import", folder.write("e.pgn", pgn)});
    const Finished run = run_program(
        {"env", "ASAN_OPTIONS=quarantine_size_mb=0", arena_program(), "report", "-o", "r.html"}, "",
        folder.path());
    ASSERT_EQ(report_part(read_file(folder / "r.html"), "archive").size(), events);
    peaks.push_back(1024.0 * run.peak_kilobytes);
    sizes.push_back(std::filesystem::file_size(folder / "r.html"));
  }
  // Holding every event as JSON values took about 15 bytes for each byte of the file.
  EXPECT_LT((peaks[1] - peaks[0]) / (sizes[1] - sizes[0]), 10);
}

TEST(Report, LosesNothingWhenItFails) {
  const TempDir folder;
  play_mock_event(folder, {});
  folder.write("r.html", "earlier");
  EXPECT_THROW(run_arena(folder, {"report", "-o", "r.html", "-event", "absent"}),
               std::runtime_error);
  EXPECT_EQ(read_file(folder / "r.html"), "earlier");
  EXPECT_THROW(run_arena(folder, {"report", "-o", "results.db"}), std::runtime_error);
  EXPECT_THAT(run_arena(folder, {"list"}), HasSubstr("2/2"));
}

}  // namespace
}  // namespace tiaojia::test
