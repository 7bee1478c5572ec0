#include <nlohmann/json.hpp>

#include "arena/exam/exam_report.hpp"
#include "arena/exam/marks.hpp"
#include "engine/rules/notation.hpp"

namespace tiaojia::arena {
namespace {

using ExamJson = nlohmann::ordered_json;

ExamJson mark_json(const Mark& mark) {
  return {{"positions", mark.positions},
          {"score", mark.score},
          {"error95", mark.error95},
          {"random", mark.random}};
}

ExamJson answer_json(const Board& board, const ExamAnswer& answer) {
  const Question& question = *answer.question;
  const auto lost = answer.plies_lost();
  return {{"fen", to_fen(board, question.position)},
          {"move", answer.move.empty() ? ExamJson() : ExamJson(answer.move)},
          {"kept", answer.kept()},
          {"plies_lost", lost ? ExamJson(*lost) : ExamJson()},
          {"right", answer.is_right},
          {"task", name_of(question.task())},
          {"value", answer.value ? ExamJson(to_text(*answer.value)) : ExamJson()},
          {"best_value", to_text(question.value())},
          {"right_moves", question.right_moves()},
          {"fault", answer.fault ? ExamJson(name_of(*answer.fault)) : ExamJson()},
          {"detail", answer.detail}};
}

ExamJson result_json(const PlayerRecord& player, const Paper& paper, const Sheet& sheet) {
  ExamJson result = {{"name", player.label},
                     {"variant", paper.variant.name()},
                     {"suite", paper.suite},
                     {"limits", player.limits},
                     {"player_id", player.fingerprint}};
  result.update(mark_json(mark_of(sheet)));
  result["perfect"] = 1.0;
  result["faults"] = std::ranges::count_if(
      sheet, [](const ExamAnswer& answer) { return answer.fault.has_value(); });
  for (const auto& [group, kind, mark] : marks_by_kind(sheet))
    result["kinds"]
        .emplace_back(ExamJson{{"group", group}, {"kind", kind}})
        .update(mark_json(mark));
  for (const ExamAnswer& answer : sheet)
    result["answers"].push_back(answer_json(paper.variant.rules()->board, answer));
  return result;
}

}  // namespace

std::string exam_json(const ExamResults& exam) {
  ExamJson json = {{"suite", exam.papers[0].suite},
                   {"results", ExamJson::array()},
                   {"differences", ExamJson::array()}};
  for (std::size_t i = 0; const Paper& paper : exam.papers) {
    if (json["suite"] != paper.suite) json["suite"] = "mixed";
    const std::vector<Sheet>& sheets = exam.sheets[i++];
    for (std::size_t player = 0; player < sheets.size(); ++player) {
      json["results"].push_back(result_json(exam.players[player], paper, sheets[player]));
      for (std::size_t other = player + 1; other < sheets.size(); ++other) {
        const Mark lead = lead_of(sheets[player], sheets[other]);
        json["differences"].push_back({{"variant", paper.variant.name()},
                                       {"player", exam.players[player].label},
                                       {"other", exam.players[other].label},
                                       {"difference", lead.score},
                                       {"error95", lead.error95}});
      }
    }
  }
  return json.dump(-1, ' ', false, ExamJson::error_handler_t::replace) + '\n';
}

}  // namespace tiaojia::arena
