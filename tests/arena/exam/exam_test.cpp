#include <csignal>
#include <nlohmann/json.hpp>
#include <set>

#include "arena/base/digest.hpp"
#include "arena/base/words.hpp"
#include "arena/exam/marks.hpp"
#include "arena/exam/suite.hpp"
#include "engine/rules/catalog.hpp"
#include "engine/rules/moves.hpp"
#include "engine/rules/notation.hpp"
#include "engine/rules/variant_file.hpp"
#include "engine/solver/held_out.hpp"
#include "tests/arena/exam/exam_fixture.hpp"

namespace tiaojia::test {
namespace {

using Exam = ExamTest;

void expect_true_answer(const VariantPtr& variant, const Tablebase& tables,
                        const nlohmann::json& answer) {
  SCOPED_TRACE(answer.dump());
  const Position position = parse_fen(variant->board, answer["fen"].get<std::string>());
  const Value best = tables.value(position);
  const Value got =
      value_by_table(*variant, tables, position,
                     parse_move(*variant, position, answer["move"].get<std::string>()));
  const bool kept = got.verdict == best.verdict;
  EXPECT_NE(best.verdict, Verdict::loss);
  EXPECT_EQ(answer["kept"], kept);
  EXPECT_EQ(answer["plies_lost"], kept ? nlohmann::json(got.plies - best.plies) : nlohmann::json());
  EXPECT_EQ(answer["right"], answer["task"] == "progress" ? got == best : kept);
}

TEST_F(Exam, MarksAgreeWithAFreshlySolvedTable) {
  const std::string paper = solve_small_game() + "-positions 24";
  const VariantPtr variant = load_variant_file(small_game());
  const Tablebase tables(variant, dir / "t");
  const auto sat =
      exam(ours("name=perfect option.Strategy=perfect option.TablePath=t") +
           mock("greedy", "style=greedy") + python_bot("last") + "-each depth=1" + paper);
  EXPECT_EQ(sat["suite"], "seed 1");
  ASSERT_EQ(sat["results"].size(), 3U);
  std::set<std::string> tasks;
  for (const auto& result : sat["results"]) {
    ASSERT_EQ(result["answers"].size(), 24U);
    double right = 0;
    for (const auto& answer : result["answers"]) {
      expect_true_answer(variant, tables, answer);
      right += answer["right"] == true ? 1 : 0;
      tasks.insert(answer["task"].get<std::string>());
    }
    EXPECT_DOUBLE_EQ(result["score"], right / 24);
    EXPECT_EQ(right == 24, result["name"] == "perfect");
  }
  EXPECT_THAT(tasks, ElementsAre("hold", "keep", "progress"));
  EXPECT_DOUBLE_EQ(sat["differences"][0]["difference"],
                   1 - sat["results"][1]["score"].get<double>());
  EXPECT_NE(arena("exam -list" + paper, 0).out, arena("exam -list -srand 2" + paper, 0).out);
}

// Papers quote scores on these, so a new suite needs a new version.
TEST(ExamSuite, IsFrozenAndHeldOutOfTraining) {
  const std::map<std::string, std::string> released = {
      {"heshang", "91f5f753"},       {"jiazi-tiaodan", "8c4191d8"}, {"madelinette", "5e525edd"},
      {"mu-torere", "e6f27cfd"},     {"nawanglun", "22de0471"},     {"tiaodan", "316ba695"},
      {"tiaodan-cheng", "e398e30a"}, {"tiaojiaqi", "4f65af91"},     {"waqi", "521abd0f"},
      {"wuhua", "643caba5"},         {"wulu", "ffa4141b"},          {"wulu-tiaojia", "71be9633"},
      {"wumazi", "7a35e960"},        {"wuzifei", "061ee2e2"},       {"xifu-tiaojing", "032b67ad"},
      {"zuan-yehu", "8c5ff69e"}};
  std::map<std::string, std::string> built_in;
  for (const std::string& name : builtin_names()) {
    const VariantPtr variant = builtin_variant(name);
    const std::vector<arena::Question> suite = arena::builtin_suite(*variant);
    if (suite.empty()) continue;
    std::string rights;
    const Layout layout(*variant);
    for (const arena::Question& question : suite) {
      ASSERT_TRUE(!variant->switches.captures() || is_held_out(layout, question.position)) << name;
      rights += std::to_string(question.right_moves().size());
    }
    built_in[name] = arena::digest(arena::questions_text(*variant, suite) + rights).substr(0, 8);
  }
  EXPECT_EQ(built_in, released);
}

TEST_F(Exam, NeedsNoTableAndIsTheSameAtAnyConcurrency) {
  const std::string words =
      ours("sweep=nodes:1,300 option.Hash=1") + "-variant heshang -positions 40";
  const auto sat = exam(words);
  EXPECT_EQ(sat, exam(words + " -concurrency 3"));
  EXPECT_EQ(sat["suite"], "1");
  EXPECT_EQ(sat["results"][1]["name"], "tiaojia@nodes=300");
  EXPECT_GT(sat["results"][1]["score"], sat["results"][0]["score"]);
  EXPECT_THAT(arena("exam" + mock("m") + "depth=1 -positions 9", 0).out,
              AllOf(HasSubstr("suite 1, 9 positions"), HasSubstr("(perfect)"),
                    HasSubstr("(random)"), HasSubstr("progress"), HasSubstr(" instead of ")));
}

TEST_F(Exam, FindsTheSuiteByTheRulesAndNamesWhatHasNone) {
  dir.write("same.toml", "name = 'renamed'\nbase = 'wulu'");
  EXPECT_EQ(arena("exam -list -variant-file same.toml", 0).out,
            arena("exam -list -variant wulu", 0).out);
  EXPECT_THAT(arena("exam -variant wumaqi" + mock("m"), 1).err,
              HasSubstr("wumaqi has no built-in exam"));
  const Finished all = arena("exam -variant all -positions 2 -json" + mock("m") + "depth=1", 0);
  EXPECT_EQ(nlohmann::json::parse(all.out)["results"].size(), builtin_names().size() - 2);
  EXPECT_THAT(all.err, HasSubstr("wumaqi-remove has no"));
  EXPECT_THAT(arena("exam -variant waqi -positions 99" + mock("m"), 0).err,
              HasSubstr("has only 5"));
}

TEST_F(Exam, CountsAFaultAsWrongAndShowsIt) {
  for (const auto& [fault, shown] :
       {std::pair("exit", "crash"), {"illegal", "illegal-move"}, {"hang", "stall"}}) {
    std::filesystem::remove(dir / "once");
    const auto result = exam(mock("m", std::string("once=once at=3 fault=") + fault) +
                             "depth=1 timeout=2 -positions 5")["results"][0];
    EXPECT_EQ(result["faults"], 1);
    const auto& answer = result["answers"][2];
    EXPECT_EQ(answer["fault"], shown);
    EXPECT_EQ(answer["kept"], false);
    EXPECT_EQ(answer["right"], false);
    EXPECT_TRUE(result["answers"][4]["move"].is_string());
  }
  EXPECT_THAT(arena("exam" + mock("m", "at=3 fault=exit") + "depth=1 -positions 3", 0).out,
              AllOf(HasSubstr("1 crash"), HasSubstr("last words")));
  EXPECT_THAT(processes(), IsEmpty());
}

TEST_F(Exam, GoesOnWithoutAPlayerThatChangesOrIsGone) {
  for (const std::string deed : {"open('net', 'a').write('more')", "os.remove('bot.py')"}) {
    dir.write("net", "");
    const Finished run = arena(
        "exam -json -positions 5 -each depth=1" +
            python_bot("bot", "n == 3 and " + deed + "; n < 4 or exit(); say('bestmove ' + move)") +
            "files=net" + mock("steady"),
        1);
    EXPECT_THAT(run.err, HasSubstr(" cannot go on, and gets no score"));
    const auto results = nlohmann::json::parse(run.out)["results"];
    ASSERT_EQ(results.size(), 1U);
    EXPECT_EQ(results[0]["name"], "steady");
    EXPECT_EQ(results[0]["faults"], 0);
  }
}

TEST_F(Exam, ResumesWithoutAskingAnythingTwice) {
  const std::string bot = python_bot(
      "bot", "print(position, file=open('asked', 'a')); time.sleep(0.02); say('bestmove ' + move)");
  const std::string words = bot + "depth=1 -positions 40 -event e";
  {
    Child run(arena_command("exam" + words), dir.path());
    ASSERT_TRUE(eventually([&] {
      return std::filesystem::exists(dir / "asked") &&
             lines_of(read_file(dir / "asked")).size() > 10;
    }));
    run.signal(SIGINT);
    ASSERT_EQ(run.wait().status, 130);
  }
  const int stored = std::stoi(value("SELECT count(*) FROM answers"));
  EXPECT_GE(stored, 8);
  EXPECT_THAT(arena("list", 0).out, ContainsRegex("/40 +unfinished"));
  dir.write("asked", "");
  const auto resumed = nlohmann::json::parse(arena("resume -json", 0).out);
  // One more question is the trial's.
  EXPECT_EQ(lines_of(read_file(dir / "asked")).size(), 40U - stored + 1);
  EXPECT_EQ(resumed, exam(words + "-again"));
}

TEST_F(Exam, TakesNoLabelFromARatedPlayer) {
  exam(mock("a") + "depth=2 -positions 1");
  arena(quick_match(), 0);
  EXPECT_THAT(query("SELECT p1 FROM results"), ElementsAre("a", "b"));
}

TEST_F(Exam, ItsScoresStandInOneColumn) {
  const std::string out = arena("exam" + mock("m") + "depth=1 -positions 9", 0).out;
  const std::size_t column = lines_starting(out, "(perfect)").at(0).find('%');
  EXPECT_EQ(lines_starting(out, "m ").at(0).find('%'), column);
  EXPECT_EQ(lines_starting(out, "(random)").at(0).find('%'), column);
}

TEST_F(Exam, ItsNumbersAndTheAuditsAreDecimal) {
  EXPECT_EQ(exam(mock("m") + "depth=1 -positions 010")["results"][0]["positions"], 10);
  arena("exam" + mock("m") + "depth=1 -positions 0x3", 2);
  arena(quick_match("waqi") + "-rounds 5", 0);
  EXPECT_THAT(arena("audit -json -game 010", 0).out, HasSubstr("\"game\":10,"));
}

TEST_F(Exam, ConfinesItsCandidates) {
  dir.write("answers.txt", "");
  const std::string words = python_bot("cheat",
                                       "say('bestmove ' + ('a1a1' if 'answers.txt' in os.listdir() "
                                       "and position[-1] == '1' else move))") +
                            "depth=1 -positions 2";
  EXPECT_EQ(exam(words)["results"][0]["faults"], 2);
  EXPECT_EQ(exam(words + " -sandbox")["results"][0]["faults"], 0);
}

TEST(ExamMarks, IntervalsCoverTheTruth) {
  const arena::Question question = arena::builtin_suite(*builtin_variant("waqi")).at(0);
  Random random(1);
  const auto sheet_of = [&](double ability) {
    arena::ExamAnswers sheet(30, {.question = &question});
    for (arena::ExamAnswer& answer : sheet) answer.is_right = random.fraction() < ability;
    return sheet;
  };
  for (const double ability : {0.5, 0.97}) {
    int scores = 0;
    int leads = 0;
    for (int trial = 0; trial < 400; ++trial) {
      const arena::ExamAnswers sheet = sheet_of(ability);
      const arena::Mark mark = arena::mark_of(sheet);
      const arena::Mark lead = arena::lead_of(sheet, sheet_of(ability - 0.1));
      scores += std::abs(mark.score - ability) <= mark.error95 ? 1 : 0;
      leads += std::abs(lead.score - 0.1) <= lead.error95 ? 1 : 0;
      ASSERT_LT(std::max(mark.error95, lead.error95), 0.33);
    }
    EXPECT_GE(std::min(scores, leads), 368) << ability;
  }
}

}  // namespace
}  // namespace tiaojia::test
