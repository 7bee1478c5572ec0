#include <fmt/format.h>
#include <fmt/ranges.h>

#include <numeric>

#include "arena/base/text_table.hpp"
#include "arena/base/unicode.hpp"
#include "arena/base/words.hpp"
#include "arena/exam/exam_report.hpp"
#include "arena/exam/marks.hpp"
#include "engine/rules/notation.hpp"

namespace tiaojia::arena {
namespace {

using enum TextTable::Align;

std::string percent(double share) { return fixed_text(100 * share, 1) + '%'; }

std::string with_error(const Mark& mark) {
  return fmt::format("{} +/- {:.1f}", percent(mark.score), 100 * mark.error95);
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

std::vector<std::size_t> best_first(const std::vector<ExamAnswers>& by_player) {
  std::vector<double> scores;
  scores.reserve(by_player.size());
  for (const ExamAnswers& answers : by_player) scores.push_back(mark_of(answers).score);
  std::vector<std::size_t> order(by_player.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(),
                           [&](std::size_t player) { return scores[player]; });
  return order;
}

std::string score_table(const std::vector<PlayerRecord>& players,
                        const std::vector<ExamAnswers>& by_player) {
  TextTable table({{"Player", left},
                   {"Limits", left},
                   {"Score"},
                   {"+/-"},
                   {by_player.size() > 1 ? "Ahead of the next" : ""},
                   {"Faults", left}});
  table.add_row({"(perfect)", "", percent(1)});
  const auto order = best_first(by_player);
  for (std::size_t place = 0; place < order.size(); ++place) {
    const ExamAnswers& answers = by_player[order[place]];
    const PlayerRecord& player = players[order[place]];
    const Mark mark = mark_of(answers);
    table.add_row(
        {player.label, player.limits, percent(mark.score), fixed_text(100 * mark.error95, 1),
         place + 1 < order.size() ? with_error(lead_of(answers, by_player[order[place + 1]])) : "",
         fault_counts(answers)});
  }
  table.add_row({"(random)", "", percent(mark_of(by_player[0]).random)});
  return table.text();
}

std::string kind_table(const std::vector<PlayerRecord>& players,
                       const std::vector<ExamAnswers>& by_player) {
  std::vector<TextTable::Column> columns = {{"", left}};
  std::vector<std::string> sizes = {"(positions)"};
  std::vector<std::string> chances = {"(random)"};
  for (const auto& [group, kind, mark] : marks_by_kind(by_player[0])) {
    columns.push_back({kind.starts_with("win in ") ? "win " + kind.substr(7) : kind});
    sizes.push_back(fmt::to_string(mark.positions));
    chances.push_back(fmt::format("{:.0f}%", 100 * mark.random));
  }
  TextTable table(columns);
  table.add_row(sizes);
  for (const std::size_t player : best_first(by_player)) {
    std::vector<std::string> cells = {players[player].label};
    for (const KindMark& kind : marks_by_kind(by_player[player]))
      cells.push_back(fmt::format("{:.0f}%", 100 * kind.mark.score));
    table.add_row(cells);
  }
  table.add_row(chances);
  return table.text();
}

std::string worst_answers(const PlayerRecord& player, const Board& board,
                          const ExamAnswers& answers, std::size_t most) {
  constexpr std::size_t max_moves = 6;
  ExamAnswers wrong = wrong_answers(answers);
  if (wrong.empty()) return "";
  wrong.resize(std::min(wrong.size(), most));
  std::string text = fmt::format("\nThe worst of {}:\n", printable(player.label));
  for (const ExamAnswer& answer : wrong) {
    std::vector<std::string> right = answer.question->right_moves();
    if (right.size() > max_moves) {
      right.resize(max_moves);
      right.back() = "...";
    }
    text += fmt::format(
        "  {}: {} instead of {} ({})\n", to_fen(board, answer.question->position),
        answer.fault ? fmt::format("{} ({})", name_of(*answer.fault), printable(answer.detail, 300))
                     : fmt::format("{} ({})", answer.move, to_text(*answer.value)),
        fmt::join(right, " "), to_text(answer.question->value()));
  }
  return text;
}

}  // namespace

std::string exam_text(const ExamResults& exam) {
  const std::size_t worst_shown = exam.players.size() * exam.suites.size() == 1 ? 5 : 2;
  std::string text;
  std::vector<ExamAnswers> pooled(exam.players.size());
  for (std::size_t i = 0; const Suite& suite : exam.suites) {
    const std::vector<ExamAnswers>& by_player = exam.answers[i++];
    text += fmt::format("Exam of {}, suite {}, {}\n{}\n{}", printable(suite.rules->name),
                        suite.version, counted(std::ssize(suite.questions), "position"),
                        score_table(exam.players, by_player), kind_table(exam.players, by_player));
    for (const std::size_t player : best_first(by_player)) {
      text +=
          worst_answers(exam.players[player], suite.rules->board, by_player[player], worst_shown);
      pooled[player].insert(pooled[player].end(), by_player[player].begin(),
                            by_player[player].end());
    }
    text += '\n';
  }
  if (exam.suites.size() > 1)
    text += fmt::format("All {} variants, {} positions\n{}\n", exam.suites.size(), pooled[0].size(),
                        score_table(exam.players, pooled));
  return text +
         "A score is the share of right moves, with its 95% interval. They hold a draw, keep a win "
         "that\nmost moves lose, or else make progress by the quickest win.\n";
}

}  // namespace tiaojia::arena
