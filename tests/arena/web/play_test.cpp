#include <gmock/gmock.h>

#include <csignal>
#include <future>
#include <thread>

#include "engine/rules/catalog.hpp"
#include "engine/rules/game.hpp"
#include "engine/rules/notation.hpp"
#include "tests/arena/web/served_page.hpp"

namespace tiaojia::test {
namespace {

using testing::HasSubstr;

Json choice_named(const ServedPage& page, const Json& request, const std::string& text) {
  const Json state = page.ask("/api/position", request).json();
  for (const Json& choice : state.at("choices")) {
    if (choice["text"] == text) return choice;
  }
  throw std::runtime_error("no choice " + text);
}

/// Moves a piece and takes others as the page's animation does.
std::string stones_after(const Variant& variant, const Json& frame, const Json& move) {
  std::string stones = frame["stones"];
  const auto at = [&](const Json& name) -> char& {
    return stones[variant.board.point(name.get<std::string>())];
  };
  if (!move.contains("path")) return stones;
  const char mover = std::exchange(at(move["path"].front()), '.');
  for (const Json& point : move["path"]) EXPECT_EQ(at(point), '.') << move;
  at(move["path"].back()) = mover;
  for (const Json& wave : move.value("waves", Json::array())) {
    for (const Json& point : wave) at(point) = variant.switches.convert ? mover : '.';
  }
  return stones;
}

TEST(PlayRoutes, EachFrameFollowsFromItsMoveInEveryVariant) {
  const TempDir folder;
  const ServedPage page(folder);
  Random random(11);
  for (const std::string& name : builtin_names()) {
    SCOPED_TRACE(name);
    Game game(builtin_variant(name));
    std::string moves;
    while (!game.over() && game.moves().size() < 60) {
      game.play(random.pick(game.legal_moves()));
      moves += to_text(game.variant().board, game.moves().back()) + " ";
    }
    const Json state = page.ask("/api/position", {{"variant", name}, {"moves", moves}}).json();
    EXPECT_EQ(state["fen"], game.fen());
    EXPECT_EQ(state["result"], to_text(game.outcome().result));
    EXPECT_EQ(std::ssize(state["choices"]), game.legal_moves().size());
    const Json& frames = state["frames"];
    ASSERT_EQ(frames.size(), game.positions().size());
    for (std::size_t ply = 1; ply < frames.size(); ++ply) {
      EXPECT_EQ(frames[ply]["stones"],
                stones_after(game.variant(), frames[ply - 1], frames[ply]["move"]));
    }
  }
}

TEST(PlayRoutes, APathTakesTheArcOnlyWhenItMust) {
  const TempDir folder;
  const ServedPage page(folder);
  const auto path = [&](const char* fen) {
    return choice_named(page, {{"variant", "nawanglun"}, {"fen", fen}}, "e1e5")["path"];
  };
  EXPECT_EQ(path("oooo1--/6-/7/6-/xxxxx-- x"), Json({"e1", "e2", "e3", "e4", "e5"}));
  EXPECT_EQ(path("oooo1--/6-/4o2/6-/xxxxx-- x"), Json({"e1", "g3", "e5"}));
  const Json leap = choice_named(
      page, {{"variant", "tiaodan-cheng"}, {"fen", "ooooo--/6-/5ox/6-/5-- x"}}, "g3a3");
  EXPECT_EQ(leap["leap"], true);
}

TEST(PlayRoutes, GivesTrueValuesWhereTheyAreKnown) {
  const TempDir folder;
  const ServedPage page(folder);
  // The start of xifu-tiaojing, where a block is allowed once the game is under way.
  const Json later = {{"variant", "xifu-tiaojing"}, {"fen", "o-o/-1-/x-x x 4"}};
  EXPECT_EQ(choice_named(page, later, "c1b2")["value"], Json({1, 1}));
  EXPECT_EQ(choice_named(page, later, "a1b2")["value"], Json({0, 0}));
  EXPECT_FALSE(choice_named(page, {{"variant", "wulu"}}, "a1a2").contains("value"));
}

TEST(PlayRoutes, TheEngineChoosesAmongTheMovesGiven) {
  const TempDir folder;
  const ServedPage page(folder, {"-each", "depth=2"});
  EXPECT_EQ(page.ask("/api/move", {{"variant", "wulu"}, {"among", "e1e4"}}).json()["move"], "e1e4");
  EXPECT_EQ(page.ask("/api/move", {{"variant", "wulu"}, {"among", "e1e4\nquit"}}).status, 400);
}

TEST(PlayRoutes, PlaysAVariantOfTheUsersOwn) {
  const TempDir folder;
  folder.write("own.toml", "name='own'\nlines=['a1 b1 c1']\nstart='x1o x'\ncaptures=[]");
  const ServedPage page(folder, {"-variant-file", "own.toml"});
  const Json offers = page.get("/api/offers").json();
  EXPECT_EQ(offers["first"], "own");
  EXPECT_EQ(offers["variants"].size(), builtin_names().size() + 1);
  EXPECT_EQ(page.ask("/api/move", {{"variant", "own"}, {"movetime", 1}}).json()["move"], "a1b1");
}

TEST(PlayRoutes, RefusesWhatIsNotOnOffer) {
  const TempDir folder;
  const ServedPage page(folder, {"-variant", "wulu"});
  const std::vector<std::pair<Json, std::string>> cases = {
      {{{"variant", "wuhua"}}, "no variant"},
      {{{"variant", 3}}, "variant must be text"},
      {{{"moves", "a1a2\nquit"}}, "quit"},
      {{{"moves", "a1a5"}}, "a1a5"},
      {{{"moves", {"a1a2"}}}, "only strings and numbers"},
      {{{"fen", "nonsense"}}, "nonsense"},
      {{{"fen", "5/5/5/5/x4 o"}}, "over"},
      {{{"engine", 1}}, "engine must be"},
      {{{"engine", "/bin/sh"}}, "engine must be"},
      {{{"strategy", "random\nquit"}}, "no strategy"},
      {{{"skill", 1e30}}, "skill"},
      {{{"movetime", 30'001}}, "movetime must be"}};
  for (const auto& [fields, cause] : cases) {
    Json request = {{"variant", "wulu"}};
    request.update(fields);
    const HttpAnswer answer = page.ask("/api/move", request);
    EXPECT_EQ(answer.status, 400) << request;
    EXPECT_THAT(answer.body, HasSubstr(cause));
  }
  EXPECT_EQ(page.post("/api/move", "{").status, 400);
}

TEST(PlayRoutes, ReportsAFaultyEngineAndGoesOn) {
  for (const std::string fault : {"exit", "illegal"}) {
    const TempDir folder;
    const ServedPage page(folder, {"-engine", "cmd=" + test_program("mock-engine"), "name=mock",
                                   "arg=fault=" + fault, "arg=once=" + (folder / "done")});
    const HttpAnswer failed = page.ask("/api/move", {{"variant", "wulu"}});
    EXPECT_EQ(failed.status, 502);
    EXPECT_THAT(failed.body, HasSubstr("mock: "));
    EXPECT_EQ(page.ask("/api/move", {{"variant", "wulu"}}).status, 200);
  }
}

TEST(PlayRoutes, PassesOnTheChosenStrengthAndGivesTablesOnlyToPerfectPlay) {
  const TempDir folder;
  const std::string bot = folder.write_executable("bot", R"(#!/bin/sh
while read -r line; do
  echo "$line" >> heard
  case $line in
    ugi) echo option name Strategy type combo default plain var plain var perfect
         echo option name Skill type spin default 7 min 1 max 9
         echo option name TablePath type string
         echo ugiok ;;
    isready) echo readyok ;;
    go*) echo bestmove a1a2 ;;
    quit) exit ;;
  esac
done
)");
  const ServedPage page(folder, {"-engine", "cmd=" + bot, "-tables", "."});
  EXPECT_EQ(page.get("/api/offers").json()["engines"][0]["skill"],
            Json({{"min", 1}, {"max", 9}, {"usual", 7}}));
  EXPECT_EQ(page.ask("/api/move", {{"variant", "wulu"}, {"skill", 10}}).status, 400);
  page.ask("/api/move", {{"variant", "wulu"}, {"skill", 3}, {"movetime", 250}});
  EXPECT_THAT(lines_of(read_file(folder / "heard")),
              testing::IsSupersetOf({"setoption name Skill value 3", "go movetime 250"}));
  EXPECT_THAT(read_file(folder / "heard"), testing::Not(HasSubstr("TablePath")));
  page.ask("/api/move", {{"variant", "wulu"}, {"strategy", "perfect"}});
  EXPECT_THAT(read_file(folder / "heard"), HasSubstr("TablePath value /"));
}

TEST(PlayRoutes, RunsNoMoreEnginesThanAllowed) {
  const TempDir folder;
  const std::string bot = folder.write_executable("bot", R"(#!/bin/sh
echo >> starts
while read -r word rest; do
  case $word in
    ugi) echo ugiok ;;
    isready) echo readyok ;;
    go) touch thinking; until [ -e enough ]; do sleep 0.05; done; echo bestmove a1a2 ;;
    quit) exit ;;
  esac
done
)");
  const ServedPage page(folder, {"-engine", "cmd=" + bot, "-concurrency", "1"});
  const Json request = {{"variant", "wulu"}, {"movetime", 30'000}};
  auto first = std::async(std::launch::async, [&] { return page.ask("/api/move", request); });
  while (!std::filesystem::exists(folder / "thinking")) {
    ASSERT_EQ(first.wait_for(std::chrono::milliseconds(10)), std::future_status::timeout);
  }
  EXPECT_EQ(page.ask("/api/move", request).status, 503);
  EXPECT_EQ(page.ask("/api/position", request).status, 200);
  folder.write("enough", "");
  EXPECT_EQ(first.get().json()["move"], "a1a2");
  EXPECT_EQ(page.ask("/api/move", request).status, 200);
  EXPECT_EQ(lines_of(read_file(folder / "starts")).size(), 2U) << "one to meet it, one to play";
}

TEST(Serving, NamesARefusedOptionAndAFolderWithoutTables) {
  const TempDir folder;
  ServedPage page(folder, {"-each", "option.Skill=1.5", "-tables", folder.path()});
  page.process().signal(SIGINT);
  EXPECT_THAT(page.process().wait().err,
              testing::AllOf(testing::HasSubstr("Skill must be a whole number"),
                             testing::HasSubstr("holds no table")));
}

}  // namespace
}  // namespace tiaojia::test
