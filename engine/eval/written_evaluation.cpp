#include "engine/eval/written_evaluation.hpp"

#include "engine/eval/scale.hpp"

namespace tiaojia {
namespace {

constexpr int score_per_move = 3;
constexpr int score_per_step_to_trap = 20;
constexpr int score_per_step_to_quarry = 2;
constexpr int score_per_open_exit = 8;

}  // namespace

WrittenEvaluation::WrittenEvaluation(const Variant& variant) : variant_(variant) {
  const Board& board = variant.board;
  for (const Point from : PointsOf(board.all())) {
    Bitboard seen = 0;
    Bitboard ring = bit(from);
    for (std::uint8_t steps = 0; ring != 0; ++steps) {
      const Bitboard traps = variant.switches.traps;
      if ((ring & traps) != 0 && (seen & traps) == 0) steps_to_trap_[from] = steps;
      seen |= ring;
      for (const Point point : PointsOf(std::exchange(ring, 0))) {
        steps_between_[from][point] = steps;
        ring |= board.adjacent(point) & ~seen;
      }
    }
  }
}

int WrittenEvaluation::operator()(const Position& position) const {
  const Position turned = play(variant_, position, Move::pass());
  int score = piece_score * (count(position.own) - count(position.enemy)) +
              score_per_move * (mobility(position) - mobility(turned));
  if (!several(position.enemy)) score += herding(position.own, lowest(position.enemy));
  if (!several(position.own)) score -= herding(position.enemy, lowest(position.own));
  return score;
}

int WrittenEvaluation::mobility(const Position& position) const {
  int moves = 0;
  for (const Point from : PointsOf(position.own)) {
    moves += count(destinations(variant_, position, from));
  }
  return moves;
}

// Starts from a bonus, so that a hunt that has far to go is no reason to leave the enemy two
// pieces.
int WrittenEvaluation::herding(Bitboard hunters, Point quarry) const {
  int score = piece_score - score_per_step_to_trap * steps_to_trap_[quarry] -
              score_per_open_exit * count(variant_.board.adjacent(quarry) & ~hunters);
  for (const Point hunter : PointsOf(hunters)) {
    score -= score_per_step_to_quarry * steps_between_[quarry][hunter];
  }
  return score;
}

}  // namespace tiaojia
