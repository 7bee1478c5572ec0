// The tasks that play on against the table: wins and exploit.
#include <fmt/format.h>

#include <csignal>
#include <map>
#include <set>

#include "arena/base/digest.hpp"
#include "arena/exam/sheet.hpp"
#include "arena/model/stored_rules.hpp"
#include "engine/rules/catalog.hpp"
#include "engine/rules/notation.hpp"
#include "engine/rules/variant_file.hpp"
#include "tests/arena/exam/exam_fixture.hpp"

namespace tiaojia::test {
namespace {

class ExamTasks : public ExamTest {
 protected:
  /// It plays the last move in alphabetical order, after it has done `deed`.
  std::string alphabetical_bot(const std::string& deed = "pass") const {
    return python_bot("bot",
                      deed + "; say('bestmove ' + max(words[words.index('searchmoves') + 1:]))") +
           "name=bot depth=1";
  }

  /// Kills the arena while the bot thinks about its tenth question.
  void expect_resume_to_ask_only_the_rest(const std::string& task) const {
    const std::string words =
        task +
        alphabetical_bot(
            "print(position, file=open('asked', 'a')); n == 10 and not os.path.exists('go') and "
            "sys.stdin.read()") +
        " writes=asked";
    const auto asked = [&] { return lines_of(read_file(dir / "asked")); };
    {
      Child run(arena_command("exam -event killed " + words), dir.path());
      ASSERT_TRUE(eventually([&] {
        return std::filesystem::exists(dir / "asked") && asked().size() == 11 &&
               value("SELECT count(*) FROM answers") == "9";
      }));
      run.signal(SIGKILL);
      run.wait();
    }
    EXPECT_THAT(arena("list", 0).out, ContainsRegex("9/[0-9]+ +unfinished, [a-z]+ exam"));
    // Each run's first question is the trial's.
    Rows in_parts = asked();
    in_parts = {in_parts.begin() + 1, in_parts.end() - 1};
    dir.write("go", "");
    dir.write("asked", "");
    const auto resumed = nlohmann::json::parse(arena("resume -json", 0).out);
    const Rows rest = asked();
    in_parts.insert(in_parts.end(), rest.begin() + 1, rest.end());
    dir.write("asked", "");
    EXPECT_EQ(resumed, exam("-event whole " + words));
    const Rows whole = asked();
    EXPECT_THAT(in_parts, testing::UnorderedElementsAreArray(whole.begin() + 1, whole.end()));
    EXPECT_THAT(arena("list", 0).out, Not(HasSubstr("unfinished")));
  }
};

/// Every move but the player's last keeps the win, and the defence is the longest.
void expect_true_game(const VariantPtr& variant, const Tablebase& tables,
                      const nlohmann::json& answer) {
  SCOPED_TRACE(answer.dump());
  Game game = arena::game_from(variant, answer["fen"].get<std::string>());
  const Side player = game.position().side;
  EXPECT_EQ(answer["best_value"], to_text(tables.value(game.position())));
  Verdict verdict = Verdict::win;
  const std::string moves = answer["moves"];
  for (const std::string_view text : arena::split_at(moves)) {
    ASSERT_EQ(verdict, Verdict::win);
    const Position position = game.position();
    const Value value = value_by_table(*variant, tables, position, game.parse_move(text));
    if (position.side == player) verdict = value.verdict;
    EXPECT_TRUE(position.side == player || value == tables.value(position)) << text;
    game.play(text);
  }
  EXPECT_EQ(answer["right"], game.outcome().result == win_for(player));
  EXPECT_EQ(answer["ending"] == "mistake", verdict != Verdict::win);
  EXPECT_EQ(answer["plies"], game.moves().size());
}

TEST_F(ExamTasks, WinsAgreeWithAFreshlySolvedTable) {
  const std::string words =
      "-task wins -positions 12" + solve_small_game() +
      ours("name=perfect option.Strategy=perfect option.TablePath=t depth=1") + alphabetical_bot();
  const VariantPtr variant = load_variant_file(small_game());
  const Tablebase tables(variant, dir / "t");
  const auto results = exam(words)["results"];
  for (const auto& result : results) {
    ASSERT_EQ(result["answers"].size(), 12U);
    double won = 0;
    int plies = 0;
    for (const auto& answer : result["answers"]) {
      expect_true_game(variant, tables, answer);
      won += answer["right"] == true ? 1 : 0;
      plies += answer["right"] == true ? answer["plies"].get<int>() : 0;
    }
    EXPECT_DOUBLE_EQ(result["score"], won / 12);
    EXPECT_EQ(result["plies"], plies);
    EXPECT_EQ(result["kinds"][0]["kind"], "win in 1-15");
  }
  EXPECT_EQ(results[0]["score"], 1);
  EXPECT_EQ(results[0]["plies"], results[0]["perfect_plies"]);
  EXPECT_LT(results[1]["score"], 0.5);
}

/// How the games of a player end who keeps each win by the table, but as slowly as can be.
std::set<std::string> endings_of_dawdling(const VariantPtr& variant) {
  const auto tables = std::make_shared<const Tablebase>(variant);
  const arena::Suite suite{.rules = variant,
                           .task = arena::ExamTask::wins,
                           .questions = wins_among(arena::draw_suite(variant, *tables, 6, 1)),
                           .tables = tables};
  arena::Sheet::Answers answers;
  const auto sheet = make_sheet(suite, 6, answers);
  while (const auto prompt = sheet->next_prompt()) {
    const auto slowness = [&](Move move) {
      const Value value = value_by_table(*variant, *tables, prompt->position, move);
      return std::pair(value.verdict, value.plies);
    };
    const Move move = std::ranges::max(legal_moves(*variant, prompt->position), {}, slowness);
    arena::AnswerRecord answer{.position = to_fen(variant->board, prompt->position),
                               .move = to_text(variant->board, move)};
    sheet->mark(prompt->index, answer);
    answers[prompt->index] = answer;
    sheet->take(prompt->index);
  }
  std::set<std::string> endings;
  for (const arena::ExamAnswer& answer : sheet->result().answers) {
    Game game =
        arena::replayed(variant, to_fen(variant->board, answer.question->position), answer.moves);
    const Position last = game.position();
    const auto repeats = [&](Move move) {
      return game.history().occurrences(play(*variant, last, move)) == 2;
    };
    if (answer.ending() == "repetition") {
      EXPECT_TRUE(game.outcome().ending == Ending::repetition ||
                  std::ranges::any_of(game.legal_moves(), repeats));
    } else if (answer.ending() == "ply-limit") {
      EXPECT_GT(last.ply + tables->value(last).plies, variant->switches.ply_limit);
      EXPECT_LE(answer.last_position.ply + tables->value(answer.last_position).plies,
                variant->switches.ply_limit);
    }
    endings.insert(answer.ending());
  }
  return endings;
}

TEST(ExamWins, AGameStopsAsSoonAsADrawRuleHasTakenTheWin) {
  const std::string rules =
      "name = 'tiny'\nstart = 'oo1/3/1xx x'\nlines = ['a1 b1 c1', 'a2 b2 c2', 'a3 b3 c3', "
      "'a1 a2 a3', 'b1 b2 b3', 'c1 c2 c3', 'a1 b2 c3', 'a3 b2 c1']\n";
  EXPECT_THAT(endings_of_dawdling(parse_variant(rules)),
              AllOf(testing::Contains("repetition"), Not(testing::Contains("mistake"))));
  EXPECT_THAT(endings_of_dawdling(parse_variant(rules + "ply_limit = 8")),
              testing::Contains("ply-limit"));
}

// Papers quote scores on these, so another choice needs a new version of the suite.
TEST(ExamWins, AreFrozenAndTakeEachDepthByTurns) {
  std::string all;
  for (const std::string& name : builtin_names()) {
    const VariantPtr variant = builtin_variant(name);
    const auto wins = wins_among(arena::builtin_suite(*variant));
    all += questions_text(*variant, wins);
    if (wins.empty() || !variant->switches.captures()) continue;
    for (int index = 0; index < 300; ++index)
      ASSERT_EQ(arena::depth_band(wins.at(index).value().plies), index % 4) << name;
  }
  EXPECT_EQ(arena::digest(all).substr(0, 8), "85bee4c9");
}

/// The positions in which the alphabetical bot makes a losing move after exactly so many plies.
void find_losing_positions(const Variant& variant, const Tablebase& tables, Side bot,
                           const Position& position, int plies, std::set<std::string>& found) {
  std::vector<Move> moves = legal_move_vector(variant, position);
  if (position.side == bot && !moves.empty())
    moves = {std::ranges::max(moves, {}, [&](Move move) { return to_text(variant.board, move); })};
  for (const Move move : moves) {
    const Verdict verdict = value_by_table(variant, tables, position, move).verdict;
    if (position.side == bot && verdict == Verdict::loss && plies == 0)
      found.insert(to_fen(variant.board, position));
    if (verdict != Verdict::loss && plies > 0)
      find_losing_positions(variant, tables, bot, play(variant, position, move), plies - 1, found);
  }
}

TEST_F(ExamTasks, ExploitsAreAllTheShortestOfAFreshlySolvedTable) {
  const auto result = exam("-task exploit" + solve_small_game() + alphabetical_bot())["results"][0];
  const VariantPtr variant = load_variant_file(small_game());
  const Tablebase tables(variant, dir / "t");
  std::map<std::string, std::set<std::string>> reported;
  for (const auto& line : result["lines"]) {
    Game game = arena::replayed(variant, "", line["moves"].get<std::string>());
    const Move last = game.moves().back();
    game.undo();
    EXPECT_EQ(line["value"], to_text(value_by_table(*variant, tables, game.position(), last)));
    reported[line["side"]].insert(game.fen());
  }
  for (const Side side : {Side::x, Side::o}) {
    std::set<std::string> shortest;
    int plies = 0;
    for (; shortest.empty() && plies < 9; ++plies)
      find_losing_positions(*variant, tables, side, variant->start, plies, shortest);
    EXPECT_THAT(shortest, Not(IsEmpty()));
    EXPECT_EQ(reported[side == Side::x ? "x" : "o"], shortest);
    EXPECT_EQ(result["sides"][static_cast<int>(side)]["safe_plies"], plies - 1);
  }
  EXPECT_EQ(result["varies"], false);
  EXPECT_GT(result["repeated"], 0);
}

TEST_F(ExamTasks, ExploitSaysHowDeepAPlayerIsSafe) {
  const std::string words = "-task exploit -variant madelinette -event e" +
                            ours("option.Strategy=perfect option.Seed=1 depth=1 option.Hash=1");
  const auto begun = exam(words + "-positions 9")["results"][0];
  EXPECT_EQ(value("SELECT count(*) FROM answers"), "9");
  EXPECT_EQ(begun["lines"], nlohmann::json::array());
  // The start and its three moves are each asked twice, which leaves one question for ply 3.
  EXPECT_EQ(begun["sides"][1]["safe_plies"], 3);
  const auto whole = exam(words + "-positions 500")["results"][0];
  EXPECT_LT(whole["positions"], 500);
  EXPECT_TRUE(whole["safe_plies"].is_null());
  EXPECT_THAT(arena("exam " + words, 0).out, ContainsRegex("always safe +always safe"));
}

TEST_F(ExamTasks, ExploitSaysThatAnswersVary) {
  const std::string bot = python_bot("bot", "say('bestmove ' + words[-1 - n % 2])") + "depth=1";
  EXPECT_THAT(arena("exam -task exploit -variant waqi -positions 2" + bot, 0).out,
              HasSubstr("its answers vary in 1"));
}

TEST_F(ExamTasks, ExploitSkipsASideThatIsLostFromTheStart) {
  dir.write("won.toml", "name = 'won'\nbase = 'madelinette'\nstart = 'xoo/-o-/xx1 x 2'");
  EXPECT_THAT(arena("exam -task exploit -variant-file won.toml" + mock("m") + "depth=1", 0).out,
              HasSubstr("lost from the start"));
}

TEST_F(ExamTasks, AFaultLosesTheGame) {
  const std::string words =
      " -variant mu-torere -positions 2" + mock("m", "at=2 fault=illegal") + "depth=1";
  EXPECT_EQ(exam("-task wins" + words)["results"][0]["faults"], 1);
  EXPECT_EQ(exam("-task exploit" + words)["results"][0]["lines"][0]["fault"], "illegal-move");
}

// One of the games that are begun by then needs a second move.
TEST_F(ExamTasks, KilledWinsResumeWithoutAskingAnythingTwice) {
  expect_resume_to_ask_only_the_rest("-task wins -variant mu-torere -positions 16");
}

TEST_F(ExamTasks, AKilledExploitResumesWithoutAskingAnythingTwice) {
  expect_resume_to_ask_only_the_rest("-task exploit" + solve_small_game());
}

TEST_F(ExamTasks, AreTheSameInStepsAndAtAnyConcurrency) {
  for (const std::string task : {"wins", "exploit"}) {
    const std::string words = "-variant mu-torere,madelinette -task " + task + mock("a") +
                              "depth=1" + mock("b", "style=greedy") + "depth=1 -positions ";
    exam(fmt::format("{}5 -event {}", words, task));
    EXPECT_EQ(exam(fmt::format("{}16 -concurrency 3 -event {}", words, task)), exam(words + "16"));
  }
}

TEST_F(ExamTasks, NeedEveryTableBeforeTheyAsk) {
  for (const std::string task : {"wins", "exploit"}) {
    EXPECT_THAT(arena("exam -tables . -task " + task + mock("m"), 1).err,
                HasSubstr("tiaojia solve --variant tiaojiaqi --pieces 10"));
  }
  EXPECT_FALSE(std::filesystem::exists(dir / "results.db"));
}

TEST_F(ExamTasks, RefuseADamagedTableAndGoOnWithAWholeOne) {
  const std::string words =
      "exam -event e -task exploit" + solve_small_game() + mock("m") + "depth=1";
  const std::string scores = arena(words + " -positions 1", 0).out;
  const std::string table = read_file(dir / "t/small-6.tjt");
  dir.write("t/small-6.tjt", table.substr(0, table.size() / 2));
  EXPECT_EQ(arena(words, 0).out, scores);
  EXPECT_THAT(arena(words + " -positions 4", 1).err, HasSubstr("small-6.tjt"));
  EXPECT_EQ(value("SELECT count(*) FROM answers"), "1");
  std::filesystem::create_directory(dir / "moved");
  dir.write("moved/small-6.tjt", table);
  arena("resume -tables moved", 0);
  EXPECT_EQ(value("SELECT count(*) FROM answers"), "4");
}

}  // namespace
}  // namespace tiaojia::test
