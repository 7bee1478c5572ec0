#include <algorithm>
#include <nlohmann/json.hpp>

#include "arena/exam/exam_report.hpp"
#include "engine/rules/notation.hpp"

namespace tiaojia::arena {
namespace {

using ExamJson = nlohmann::ordered_json;

template <typename Known>
ExamJson or_null(const std::optional<Known>& known) {
  return known ? ExamJson(*known) : ExamJson();
}

/// One variant's part of the JSON.
class SuiteJson {
 public:
  SuiteJson(const ExamResults& exam, std::size_t index, bool for_page)
      : index_(index), suite_(exam.suites[index]), for_page_(for_page) {}

  ExamJson result(const Examinee& player) const {
    ExamJson result = {{"name", player.record.label},
                       {"variant", suite_.rules->name},
                       {"suite", suite_.version},
                       {"limits", player.record.limits},
                       {"player_id", player.record.fingerprint}};
    result.update(suite_.task == ExamTask::exploit ? exploits_json(player.sheets[index_].exploits)
                                                   : answers_json(answers_of(player)));
    return result;
  }

  ExamJson difference(const Examinee& player, const Examinee& other) const {
    const Mark lead = lead_of(answers_of(player), answers_of(other));
    return {{"variant", suite_.rules->name}, {"player", player.record.label},
            {"other", other.record.label},   {"positions", lead.positions},
            {"difference", lead.score},      {"error95", lead.error95}};
  }

  ExamJson change(const Examinee& player, const Examinee& earlier) const {
    ExamJson json = difference(player, earlier);
    json.update({{"event", earlier.event.empty() ? ExamJson() : ExamJson(earlier.event)},
                 {"gained", ExamJson::array()},
                 {"lost", ExamJson::array()}});
    for (const auto& [now, before] : paired(answers_of(player), answers_of(earlier))) {
      if (now->is_right != before->is_right)
        json[now->is_right ? "gained" : "lost"].push_back(fen(now->question->position));
    }
    return json;
  }

 private:
  const ExamAnswers& answers_of(const Examinee& player) const {
    return player.sheets[index_].answers;
  }

  std::string fen(const Position& position) const { return to_fen(suite_.rules->board, position); }

  ExamJson mark_json(const Mark& mark) const {
    ExamJson json = {
        {"positions", mark.positions}, {"score", mark.score}, {"error95", mark.error95}};
    if (suite_.task == ExamTask::moves) {
      json["random"] = mark.random;
    } else {
      json.update({{"plies", mark.plies}, {"perfect_plies", mark.perfect_plies}});
    }
    return json;
  }

  ExamJson last_move_json(const ExamAnswer& answer) const {
    const bool has_move = !answer.move.empty() && !(for_page_ && answer.fault);
    return {{"move", has_move ? ExamJson(answer.move) : ExamJson()},
            {"value", answer.value ? ExamJson(to_text(*answer.value)) : ExamJson()},
            {"fault", answer.fault ? ExamJson(name_of(*answer.fault)) : ExamJson()},
            {"detail", answer.fault && !for_page_ ? answer.detail : ""}};
  }

  ExamJson line_json(const ExamAnswer& answer) const {
    ExamJson json = {{"moves", answer.moves},
                     {"plies", count_plies(answer.moves)},
                     {"last_fen", fen(answer.last_position)}};
    json.update(last_move_json(answer));
    return json;
  }

  ExamJson answer_json(const ExamAnswer& answer) const {
    const Question& question = *answer.question;
    ExamJson json = {{"fen", fen(question.position)},
                     {"best_value", to_text(question.value())},
                     {"right", answer.is_right}};
    if (suite_.task == ExamTask::wins) {
      json["ending"] = answer.ending();
      json.update(line_json(answer));
    } else {
      json.update({{"kept", answer.kept()},
                   {"plies_lost", or_null(answer.plies_lost())},
                   {"task", name_of(question.goal())},
                   {"right_moves", question.right_moves()}});
      json.update(last_move_json(answer));
    }
    return json;
  }

  ExamJson answers_json(const ExamAnswers& answers) const {
    ExamJson json = mark_json(mark_of(answers));
    json["perfect"] = 1.0;
    json["faults"] = std::ranges::count_if(
        answers, [](const ExamAnswer& answer) { return answer.fault.has_value(); });
    for (const auto& [group, kind, mark] : marks_by_kind(answers, suite_.task))
      json["kinds"]
          .emplace_back(ExamJson{{"group", group}, {"kind", kind}})
          .update(mark_json(mark));
    json["answers"] = ExamJson::array();
    for (const ExamAnswer& answer : for_page_ ? wrong_answers(answers) : answers)
      json["answers"].push_back(answer_json(answer));
    return json;
  }

  ExamJson exploits_json(const Exploits& found) const {
    using enum Exploits::Safety::State;
    constexpr std::array<const char*, 4> states = {"lost", "beaten", "open", "safe"};
    ExamJson sides = ExamJson::array();
    std::optional<int> least;
    for (const Side side : {Side::x, Side::o}) {
      const auto [state, plies] = found.sides.at(static_cast<int>(side));
      const bool has_depth = state == beaten || state == open;
      if (has_depth) least = std::min(plies, least.value_or(plies));
      sides.push_back({{"side", side_text(side)},
                       {"state", states.at(static_cast<int>(state))},
                       {"safe_plies", has_depth ? ExamJson(plies) : ExamJson()}});
    }
    ExamJson lines = ExamJson::array();
    for (const auto& [side, answer] : found.lines)
      lines.emplace_back(ExamJson{{"side", side_text(side)}}).update(line_json(answer));
    return {{"positions", found.questions}, {"safe_plies", or_null(least)},
            {"sides", std::move(sides)},    {"varies", found.varied > 0},
            {"repeated", found.repeated},   {"varied", found.varied},
            {"lines", std::move(lines)}};
  }

  std::size_t index_;
  const Suite& suite_;
  bool for_page_;
};

std::string whole_json(const ExamResults& exam, bool for_page) {
  ExamJson json = {{"task", name_of(exam.task())},
                   {"suite", exam.suites[0].version},
                   {"results", ExamJson::array()},
                   {"differences", ExamJson::array()},
                   {"changes", ExamJson::array()}};
  for (std::size_t index = 0; index < exam.suites.size(); ++index) {
    if (json["suite"] != exam.suites[index].version) json["suite"] = "mixed";
    const SuiteJson suite(exam, index, for_page);
    for (auto player = exam.players.begin(); player != exam.players.end(); ++player) {
      json["results"].push_back(suite.result(*player));
      if (exam.task() == ExamTask::exploit) continue;
      for (auto other = player + 1; other != exam.players.end() && !for_page; ++other)
        json["differences"].push_back(suite.difference(*player, *other));
      for (const Examinee* earlier : player->earlier)
        json["changes"].push_back(suite.change(*player, *earlier));
    }
  }
  return json.dump(-1, ' ', false, ExamJson::error_handler_t::replace) + '\n';
}

}  // namespace

std::string exam_json(const ExamResults& exam) { return whole_json(exam, false); }

std::string exam_page_json(const ExamResults& exam) { return whole_json(exam, true); }

}  // namespace tiaojia::arena
