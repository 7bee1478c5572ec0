#include "arena/exam/question.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "arena/base/words.hpp"
#include "engine/rules/moves.hpp"
#include "engine/rules/notation.hpp"

namespace tiaojia::arena {
namespace {

constexpr std::array<int, depth_bands> first_plies_of_bands = {1, 16, 31, 61};

}  // namespace

Value Question::value() const {
  return std::ranges::max_element(choices, {},
                                  [](const Choice& choice) { return choice.value.merit(); })
      ->value;
}

Goal Question::goal() const {
  const Verdict verdict = value().verdict;
  if (verdict == Verdict::draw) return Goal::hold;
  const auto keeping = std::ranges::count(
      choices, verdict, [](const Choice& choice) { return choice.value.verdict; });
  return 2 * keeping <= std::ssize(choices) ? Goal::keep : Goal::progress;
}

std::vector<std::string> Question::right_moves() const {
  const Value best = value();
  const bool only_quickest = goal() == Goal::progress;
  std::vector<std::string> moves;
  for (const Choice& choice : choices) {
    if (only_quickest ? choice.value == best : choice.value.verdict == best.verdict)
      moves.push_back(choice.move);
  }
  return moves;
}

Question unvalued_question(const Variant& variant, const Position& position) {
  Question question{position, {}};
  for (const Move move : legal_moves(variant, position))
    question.choices.push_back({to_text(variant.board, move)});
  std::ranges::sort(question.choices, {}, &Question::Choice::move);
  return question;
}

int depth_band(int plies) {
  return static_cast<int>(std::ranges::upper_bound(first_plies_of_bands, plies) -
                          first_plies_of_bands.begin()) -
         1;
}

std::string depth_band_text(int band) {
  const int first = first_plies_of_bands.at(band);
  return band + 1 == depth_bands
             ? fmt::format("{}+", first)
             : fmt::format("{}-{}", first, first_plies_of_bands.at(band + 1) - 1);
}

std::string questions_text(const Variant& variant, const std::vector<Question>& questions) {
  std::string text;
  for (const Question& question : questions) {
    text += to_fen(variant.board, question.position) + ';';
    for (const auto& [move, value] : question.choices)
      text += fmt::format(" {}", signed_plies(value));
    text += '\n';
  }
  return text;
}

std::vector<Question> parse_questions(const Variant& variant, std::string_view text) {
  std::vector<Question> questions;
  for (const std::string_view line : split_at(text, "\n")) {
    const auto fields = split_at(line, ";");
    Question& question =
        questions.emplace_back(unvalued_question(variant, parse_fen(variant.board, fields.at(0))));
    const auto values = split_at(fields.at(1));
    if (values.size() != question.choices.size())
      throw std::runtime_error(
          fmt::format("the exam's moves do not match the legal moves of {}", fields[0]));
    for (std::size_t i = 0; i < values.size(); ++i)
      question.choices[i].value = value_of_plies(std::stoi(std::string(values[i])));
  }
  return questions;
}

}  // namespace tiaojia::arena
