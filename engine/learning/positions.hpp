#pragma once

#include "engine/rules/moves.hpp"

namespace tiaojia::learning {

inline Position scatter_pieces(const Board& board, int own, int enemy, Random& random) {
  Position position{.ply = 1};
  while (count(position.occupied()) < own + enemy) {
    const Bitboard point = bit(random.below(board.size())) & ~position.occupied();
    (count(position.own) < own ? position.own : position.enemy) |= point;
  }
  return position;
}

// Anywhere, in any numbers that the start's captures can lead to.
inline Position any_pieces(const Variant& variant, Random& random) {
  int own = count(variant.start.own);
  int enemy = count(variant.start.enemy);
  if (variant.switches.captures()) {
    const int pieces = own + enemy;
    own = 1 + random.below(variant.switches.convert ? pieces - 1 : own);
    enemy = variant.switches.convert ? pieces - own : 1 + random.below(enemy);
  }
  if (random.below(2) == 0) std::swap(own, enemy);
  return scatter_pieces(variant.board, own, enemy, random);
}

inline Position after_random_moves(const Variant& variant, int plies, Random& random) {
  Position position = variant.start;
  for (; plies > 0 && can_move(variant, position); --plies) {
    position = play(variant, position, random_move(variant, position, random));
  }
  return position;
}

constexpr int longest_random_play = 120;

inline Position after_random_play(const Variant& variant, Random& random) {
  return after_random_moves(variant, 1 + random.below(longest_random_play), random);
}

// Half are a few random moves from the start; the rest are any pieces anywhere.
inline Position first_position(const Variant& variant, Random& random) {
  return random.below(2) == 0 ? any_pieces(variant, random)
                              : after_random_moves(variant, random.below(12), random);
}

}  // namespace tiaojia::learning
