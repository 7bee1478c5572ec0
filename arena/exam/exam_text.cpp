#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "arena/base/text_table.hpp"
#include "arena/base/unicode.hpp"
#include "arena/base/words.hpp"
#include "arena/exam/exam_report.hpp"
#include "engine/rules/notation.hpp"

namespace tiaojia::arena {
namespace {

using enum TextTable::Align;

/// A player's answers in one variant, or in all.
struct Scored {
  const Examinee* player;
  ExamAnswers answers{};
};

std::string percent(double share) { return fixed_text(100 * share, 1) + '%'; }

std::string with_error(const Mark& mark) {
  return fmt::format("{} +/- {:.1f}", percent(mark.score), 100 * mark.error95);
}

/// How much longer the wins took than perfect play does.
std::string excess_plies(const Mark& mark) {
  if (mark.perfect_plies == 0) return "";
  return fmt::format("{:+.0f}%", 100.0 * (mark.plies - mark.perfect_plies) / mark.perfect_plies);
}

std::string fault_counts(const ExamAnswers& answers) {
  std::vector<std::string> counts;
  for (const EndReason fault :
       {EndReason::crash, EndReason::time, EndReason::stall, EndReason::illegal_move}) {
    if (const auto count = std::ranges::count(answers, fault, &ExamAnswer::fault))
      counts.push_back(fmt::format("{} {}", count, name_of(fault)));
  }
  return fmt::format("{}", fmt::join(counts, ", "));
}

std::vector<Scored> best_first(std::vector<Scored> field) {
  std::ranges::stable_sort(field, std::greater(), [](const Scored& one) {
    return std::ranges::count_if(one.answers, &ExamAnswer::is_right) /
           static_cast<double>(one.answers.size());
  });
  return field;
}

/// The longest list of answers. A player who was left out when the exam grew has fewer.
const ExamAnswers& longest_of(const std::vector<Scored>& field) {
  return std::ranges::max_element(field, {}, [](const Scored& one) { return one.answers.size(); })
      ->answers;
}

std::string score_table(ExamTask task, const std::vector<Scored>& field) {
  const bool has_plies = task == ExamTask::wins;
  std::vector<TextTable::Column> columns = {{"Player", left}, {"Limits", left}, {"Score"}, {"+/-"}};
  if (has_plies) columns.push_back({"Plies"});
  columns.push_back({field.size() > 1 ? "Ahead of the next" : ""});
  columns.push_back({"Faults", left});
  TextTable table(columns);
  table.add_row({"(perfect)", "", percent(1)});
  const ExamAnswers& longest = longest_of(field);
  for (auto one = field.begin(); one != field.end(); ++one) {
    const PlayerRecord& player = one->player->record;
    const Mark mark = mark_of(one->answers);
    Words cells = {player.label, player.limits, percent(mark.score),
                   fixed_text(100 * mark.error95, 1)};
    if (one->answers.size() < longest.size())
      cells[0] += fmt::format(" ({})", counted(mark.positions, "position"));
    if (has_plies) cells.push_back(excess_plies(mark));
    cells.push_back(one + 1 != field.end() ? with_error(lead_of(one->answers, one[1].answers))
                                           : "");
    cells.push_back(fault_counts(one->answers));
    table.add_row(cells);
  }
  if (!has_plies) table.add_row({"(random)", "", percent(mark_of(longest).random)});
  return table.text();
}

std::string kind_table(ExamTask task, const std::vector<Scored>& field) {
  std::vector<TextTable::Column> columns = {{"", left}};
  Words sizes = {"(positions)"};
  Words chances = {"(random)"};
  const std::vector<KindMark> kinds = marks_by_kind(longest_of(field), task);
  for (const auto& [group, kind, mark] : kinds) {
    columns.push_back({kind.starts_with("win in ") ? "win " + kind.substr(7) : kind});
    sizes.push_back(fmt::to_string(mark.positions));
    chances.push_back(fmt::format("{:.0f}%", 100 * mark.random));
  }
  TextTable table(columns);
  table.add_row(sizes);
  for (const auto& [player, answers] : field) {
    Words cells(columns.size());
    cells[0] = player->record.label;
    for (const auto& [group, kind, mark] : marks_by_kind(answers, task)) {
      std::string& cell =
          cells.at(1 + (std::ranges::find(kinds, kind, &KindMark::kind) - kinds.begin()));
      cell = fmt::format("{:.0f}%", 100 * mark.score);
      if (task == ExamTask::wins && mark.score > 0)
        cell += fmt::format(" ({})", excess_plies(mark));
    }
    table.add_row(cells);
  }
  if (task == ExamTask::moves) table.add_row(chances);
  return table.text();
}

/// The fault, or else what the last move is worth.
std::string verdict_text(const ExamAnswer& answer) {
  if (answer.fault)
    return fmt::format("{} ({})", name_of(*answer.fault), printable(answer.detail, 300));
  return fmt::format("{} ({}{})", answer.move, to_text(answer.value.value()),
                     answer.detail.empty() ? "" : " by " + printable(answer.detail));
}

std::string answer_line(const Suite& suite, const ExamAnswer& answer) {
  constexpr std::size_t max_moves = 6;
  const Question& question = *answer.question;
  const std::string fen = to_fen(suite.rules->board, question.position);
  const std::string best = to_text(question.value());
  if (suite.task == ExamTask::wins && answer.is_right)
    return fmt::format("  {} ({}): won in {}\n", fen, best, count_plies(answer.moves));
  if (suite.task == ExamTask::wins) {
    return fmt::format("  {} ({}): {} in {}\n", fen, best, verdict_text(answer),
                       answer.last_position == question.position
                           ? "that position"
                           : to_fen(suite.rules->board, answer.last_position));
  }
  if (answer.is_right) return fmt::format("  {}: {}\n", fen, verdict_text(answer));
  Words right = question.right_moves();
  if (right.size() > max_moves) {
    right.resize(max_moves);
    right.back() = "...";
  }
  return fmt::format("  {}: {} instead of {} ({})\n", fen, verdict_text(answer),
                     fmt::join(right, " "), best);
}

std::string some_answers(const std::string& title, const Suite& suite, const ExamAnswers& answers,
                         std::size_t most) {
  std::string text = answers.empty() ? "" : fmt::format("\n{}:\n", printable(title));
  for (std::size_t i = 0; i < std::min(most, answers.size()); ++i)
    text += answer_line(suite, answers[i]);
  return text;
}

std::string name_of_earlier(const Examinee& earlier) {
  return earlier.record.label + (earlier.event.empty() ? "" : " of " + earlier.event);
}

/// Compares each new player with the earlier players. Lists the positions whose result changed
/// since the latest of them.
std::string changes_text(const ExamResults& exam, std::size_t index, std::size_t most) {
  TextTable table({{"New", left}, {"Earlier", left}, {"Ahead by"}, {"Gained"}, {"Lost"}});
  std::string positions;
  bool is_empty = true;
  for (const Examinee& player : exam.players) {
    const ExamAnswers& answers = player.sheets[index].answers;
    for (const Examinee* earlier : player.earlier) {
      const ExamAnswers& others = earlier->sheets[index].answers;
      ExamAnswers gained;
      ExamAnswers lost;
      for (const auto& [now, before] : paired(answers, others)) {
        if (now->is_right != before->is_right) (now->is_right ? gained : lost).push_back(*now);
      }
      const std::string other = name_of_earlier(*earlier);
      table.add_row({player.record.label, other, with_error(lead_of(answers, others)),
                     fmt::to_string(gained.size()), fmt::to_string(lost.size())});
      is_empty = false;
      if (earlier != player.earlier.back()) continue;
      const std::string title = fmt::format("by {} since {}", player.record.label, other);
      positions += some_answers("Gained " + title, exam.suites[index], gained, most) +
                   some_answers("Lost " + title, exam.suites[index], wrong_answers(lost), most);
    }
  }
  return is_empty ? "" : '\n' + table.text() + positions;
}

std::string scores_text(const ExamResults& exam, std::size_t shown) {
  const ExamTask task = exam.task();
  std::string text;
  std::vector<Scored> pooled;
  pooled.reserve(exam.players.size());
  for (const Examinee& player : exam.players) pooled.push_back({&player});
  for (std::size_t index = 0; index < exam.suites.size(); ++index) {
    const Suite& suite = exam.suites[index];
    std::vector<Scored> field;
    for (auto& [player, all] : pooled) {
      const ExamAnswers& answers = player->sheets[index].answers;
      field.push_back({player, answers});
      all.insert(all.end(), answers.begin(), answers.end());
    }
    field = best_first(std::move(field));
    text +=
        fmt::format("Exam of {}, suite {}, {}\n{}\n{}", printable(suite.rules->name), suite.version,
                    counted(std::ssize(longest_of(field)),
                            task == ExamTask::wins ? "won position" : "position"),
                    score_table(task, field), kind_table(task, field));
    for (const auto& [player, answers] : field) {
      if (!player->is_retired)
        text += some_answers("The worst of " + player->record.label, suite, wrong_answers(answers),
                             shown);
    }
    text += changes_text(exam, index, shown) + '\n';
  }
  if (exam.suites.size() > 1)
    text += fmt::format("All {} variants, {} positions\n{}\n", exam.suites.size(),
                        longest_of(pooled).size(), score_table(task, best_first(pooled)));
  return text + (task == ExamTask::wins
                     ? "A score is the share of games won against perfect defence, with its 95% "
                       "interval. Beside it is\nhow many more plies those wins took than perfect "
                       "play does.\n"
                     : "A score is the share of right moves, with its 95% interval. They hold a "
                       "draw, keep a win that\nmost moves lose, or else make progress by the "
                       "quickest win.\n");
}

std::string safety_text(const Exploits::Safety& side) {
  using enum Exploits::Safety::State;
  if (side.state == beaten) return fmt::format("goes wrong at ply {}", side.plies + 1);
  if (side.state == open)
    return fmt::format("safe for {} {}", side.plies, side.plies == 1 ? "ply" : "plies");
  return side.state == safe ? "always safe" : "lost from the start";
}

std::string ways_to_beat(const Examinee& player, const Exploits& found, std::size_t most) {
  if (found.lines.empty() || player.is_retired) return "";
  std::string text = fmt::format("\nThe shortest ways to beat {} ({} found):\n",
                                 printable(player.record.label), found.lines.size());
  std::array<std::size_t, 2> shown{};
  for (const auto& [side, answer] : found.lines) {
    if (shown.at(static_cast<int>(side))++ >= most) continue;
    const std::size_t last_move = answer.fault ? 0 : answer.move.size();
    text += fmt::format("  as {}: {}{}{}\n", side_text(side),
                        answer.moves.substr(0, answer.moves.size() - last_move),
                        answer.fault && !answer.moves.empty() ? " " : "", verdict_text(answer));
  }
  return text;
}

std::string exploits_text(const ExamResults& exam, std::size_t shown) {
  std::string text;
  bool any_varies = false;
  for (std::size_t index = 0; index < exam.suites.size(); ++index) {
    TextTable table({{"Player", left},
                     {"Limits", left},
                     {"Asked"},
                     {"As x", left},
                     {"As o", left},
                     {"Asked twice", left}});
    std::string lines;
    for (const Examinee& player : exam.players) {
      const Exploits& found = player.sheets[index].exploits;
      any_varies = any_varies || found.varied > 0;
      table.add_row({player.record.label, player.record.limits, fmt::to_string(found.questions),
                     safety_text(found.sides[0]), safety_text(found.sides[1]),
                     found.varied > 0 ? fmt::format("{}, and its answers vary in {}",
                                                    found.repeated, found.varied)
                                      : fmt::to_string(found.repeated)});
      lines += ways_to_beat(player, found, shown);
    }
    text += fmt::format("Exploits in {}, from the start, asking at most {}\n{}{}\n",
                        printable(exam.suites[index].rules->name),
                        counted(exam.positions, "position"), table.text(), lines);
  }
  return text +
         "The opponent tries every move that risks nothing. A line ends with the player's losing "
         "move.\n" +
         (any_varies ? "Where a player's answers vary, a line may not work again, and its safety "
                       "holds only for\nthe answers that it gave.\n"
                     : "");
}

}  // namespace

std::string exam_text(const ExamResults& exam) {
  const auto present = std::ranges::count(exam.players, false, &Examinee::is_retired);
  const std::size_t shown = present * exam.suites.size() == 1 ? 5 : 2;
  return (exam.task() == ExamTask::exploit ? exploits_text : scores_text)(exam, shown);
}

}  // namespace tiaojia::arena
