#pragma once

#include "engine/rules/moves.hpp"
#include "engine/solver/held_out.hpp"

namespace tiaojia::trainer {

inline Position scatter_pieces(const Board& board, int own, int enemy, Random& random) {
  Position position{.ply = 1};
  while (count(position.occupied()) < own + enemy) {
    const Bitboard point = bit(random.below(board.size())) & ~position.occupied();
    (count(position.own) < own ? position.own : position.enemy) |= point;
  }
  return position;
}

// Half are a few random moves from the start; the rest are any pieces anywhere.
inline Position first_position(const Variant& variant, Random& random) {
  const int pieces = count(variant.start.occupied());
  if (random.below(2) == 0) {
    const int own = 1 + random.below(pieces - 1);
    const int enemy = variant.switches.convert ? pieces - own : 1 + random.below(pieces / 2);
    return scatter_pieces(variant.board, variant.switches.convert ? own : (own + 1) / 2, enemy,
                          random);
  }
  Position position = variant.start;
  for (int plies = random.below(12); plies > 0 && can_move(variant, position); --plies) {
    position = play(variant, position, random_move(variant, position, random));
  }
  return position;
}

}  // namespace tiaojia::trainer
