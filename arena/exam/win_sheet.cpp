// Won positions, each played against the longest defence until it is won or the win is gone.
#include <algorithm>

#include "arena/base/words.hpp"
#include "arena/exam/opponent.hpp"
#include "arena/exam/sheet.hpp"
#include "engine/rules/notation.hpp"
#include "engine/solver/game_audit.hpp"

namespace tiaojia::arena {
namespace {

/// Call it after a move that lost the win. Returns the draw rule that caused this, or nothing if
/// the move is no win in the table either.
std::string spoiling_rule(const Game& game, const Position& before, const Tablebase& tables) {
  const Position now = game.position();
  const Value by_table = tables.value(now);
  if (value_of_move(before, now, by_table).verdict != Verdict::win) return "";
  const bool is_in_reach = within_ply_limit(game.variant(), now, by_table) == by_table;
  return std::string(to_text(is_in_reach ? Ending::repetition : Ending::ply_limit));
}

class WinSheet : public Sheet {
 public:
  WinSheet(const Suite& suite, int positions, const Answers& answers)
      : Sheet(suite, answers),
        games_(std::min<std::size_t>(positions, suite.questions.size())),
        turns_left_(games_.size()) {
    for (int index = 0; index < std::ssize(games_); ++index) {
      const Question& win = suite.questions[index];
      expect(index, win.value().plies);
      ask({.index = index, .opening = index, .position = win.position});
    }
  }

  /// Assumes perfect play from here on.
  std::int64_t questions_left() const override { return all_turns_left_; }

  SheetResult result() const override { return {.answers = games_}; }

 private:
  void expect(int game, int plies) {
    const int turns = (plies + 1) / 2;
    all_turns_left_ += turns - std::exchange(turns_left_[game], turns);
  }

  void judge(const Prompt& prompt, Game& game, AnswerRecord& answer) const override {
    const Tablebase& tables = *suite().tables;
    const Move move = game.parse_move(answer.move);
    const Value value = value_of_playing(game, move, tables);
    answer.value = signed_plies(value);
    game.play(move);
    if (value.verdict == Verdict::win) {
      answer.replies = {best_reply(game, prompt.position.side, tables)};
    } else {
      answer.detail = spoiling_rule(game, prompt.position, tables);
    }
  }

  void follow(const Prompt& prompt, const AnswerRecord& answer) override {
    ExamAnswer& game = games_[prompt.opening] = end_of_line(prompt, answer);
    game.question = &suite().questions[prompt.opening];
    expect(prompt.opening, 0);
    if (answer.replies.empty()) return;
    const std::string turn = joined_moves(answer.move, answer.replies[0]);
    game.moves = joined_moves(prompt.moves, turn);
    const int plies_left = answer.value - static_cast<int>(count_plies(turn));
    game.is_right = plies_left <= 0;
    if (game.is_right) return;
    const Variant& rules = *suite().rules;
    Position next = prompt.position;
    for (const std::string_view move : split_at(turn))
      next = play(rules, next, parse_move(rules, next, move));
    expect(prompt.opening, plies_left);
    ask({prompt.index + max_positions, prompt.opening, game.moves, next});
  }

  ExamAnswers games_;
  std::vector<int> turns_left_;
  std::int64_t all_turns_left_ = 0;
};

}  // namespace

std::unique_ptr<Sheet> win_sheet(const Suite& suite, int positions, const Sheet::Answers& answers) {
  return std::make_unique<WinSheet>(suite, positions, answers);
}

}  // namespace tiaojia::arena
