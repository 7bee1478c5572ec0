#pragma once

#include <string>

#include "engine/rules/variant.hpp"

namespace tiaojia {

enum class Verdict { loss = -1, draw = 0, win = 1 };

// What a position is worth to the side to move under perfect play.
struct Value {
  Verdict verdict = Verdict::draw;
  int plies = 0;  // to the end, when the winner hurries and the loser delays

  // Higher is better: quick wins, slow wins, draws, slow losses, quick losses.
  constexpr int merit() const { return static_cast<int>(verdict) * ((1 << 20) - plies); }
  constexpr bool operator==(const Value&) const = default;
};

// The value, to the side that moved, of a move from `before` to `after`.
constexpr Value value_of_move(const Position& before, const Position& after, Value value_after) {
  if (value_after.verdict == Verdict::draw) return {};
  const bool wins = (value_after.verdict == Verdict::win) == (after.side == before.side);
  return {wins ? Verdict::win : Verdict::loss, value_after.plies + 1};
}

// Tables ignore the ply limit; in a real game, an end that lies past it is a draw.
inline Value within_ply_limit(const Variant& variant, const Position& position, Value value) {
  return value.plies == 0 || position.ply + value.plies <= variant.switches.ply_limit ? value
                                                                                      : Value{};
}

// "win 23", "loss 22" or "draw".
inline std::string to_text(Value value) {
  if (value.verdict == Verdict::draw) return "draw";
  return (value.verdict == Verdict::win ? "win " : "loss ") + std::to_string(value.plies);
}

}  // namespace tiaojia
