#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/rules/value.hpp"

namespace tiaojia::arena {

/// What a question asks for: a move that holds a draw, any that keeps a win, or the quickest win.
enum class Goal { hold, keep, progress };

/// As suites and answers store a value: the plies to a win, or to a loss if negative.
constexpr int signed_plies(Value value) { return static_cast<int>(value.verdict) * value.plies; }
constexpr Value value_of_plies(int plies) {
  return {static_cast<Verdict>(std::clamp(plies, -1, 1)), plies < 0 ? -plies : plies};
}

constexpr std::string_view side_text(Side side) { return side == Side::x ? "x" : "o"; }

/// A drawn or won position, with the true value of each legal move.
struct Question {
  struct Choice {
    std::string move;
    Value value{};  ///< For the side to move, counted from before the move.
  };

  Position position;
  std::vector<Choice> choices;  ///< In the order of their text.

  Value value() const;
  /// If most moves keep the win, keeping it is too easy, so the goal is Goal::progress.
  Goal goal() const;
  std::vector<std::string> right_moves() const;
  /// The share of the moves that are right.
  double chance() const { return static_cast<double>(right_moves().size()) / choices.size(); }
};

/// With every move valued as a draw.
Question unvalued_question(const Variant& variant, const Position& position);

/// Wins are sampled and reported in bands of depth: "1-15" to "61+" plies.
inline constexpr int depth_bands = 4;
int depth_band(int plies);
std::string depth_band_text(int band);

/// A line for each: "FEN; 0 -14 23", with a move's plies to a win, or to a loss if negative.
std::string questions_text(const Variant& variant, const std::vector<Question>& questions);
std::vector<Question> parse_questions(const Variant& variant, std::string_view text);

}  // namespace tiaojia::arena
