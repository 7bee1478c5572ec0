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

ExamJson result_json(const PlayerRecord& player, const Suite& suite, const ExamAnswers& answers) {
  ExamJson result = {{"name", player.label},
                     {"variant", suite.rules->name},
                     {"suite", suite.version},
                     {"limits", player.limits},
                     {"player_id", player.fingerprint}};
  result.update(mark_json(mark_of(answers)));
  result["perfect"] = 1.0;
  result["faults"] = std::ranges::count_if(
      answers, [](const ExamAnswer& answer) { return answer.fault.has_value(); });
  for (const auto& [group, kind, mark] : marks_by_kind(answers))
    result["kinds"]
        .emplace_back(ExamJson{{"group", group}, {"kind", kind}})
        .update(mark_json(mark));
  for (const ExamAnswer& answer : answers)
    result["answers"].push_back(answer_json(suite.rules->board, answer));
  return result;
}

}  // namespace

std::string exam_json(const ExamResults& exam) {
  ExamJson json = {{"suite", exam.suites[0].version},
                   {"results", ExamJson::array()},
                   {"differences", ExamJson::array()}};
  for (std::size_t i = 0; const Suite& suite : exam.suites) {
    if (json["suite"] != suite.version) json["suite"] = "mixed";
    const std::vector<ExamAnswers>& by_player = exam.answers[i++];
    for (std::size_t player = 0; player < by_player.size(); ++player) {
      json["results"].push_back(result_json(exam.players[player], suite, by_player[player]));
      for (std::size_t other = player + 1; other < by_player.size(); ++other) {
        const Mark lead = lead_of(by_player[player], by_player[other]);
        json["differences"].push_back({{"variant", suite.rules->name},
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
