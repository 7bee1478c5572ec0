#pragma once

#include "engine/rules/game.hpp"

namespace tiaojia::test {

// An unfinished game with so many pieces, scattered.
inline Game scattered_game(const VariantPtr& variant, int pieces, Random& random) {
  while (true) {
    Position position{.ply = 1};
    while (count(position.occupied()) < pieces) {
      (random.below(2) == 0 ? position.own : position.enemy) |=
          bit(random.below(variant->board.size())) & ~position.occupied();
    }
    if (Game game(variant, position); !game.over()) return game;
  }
}

}  // namespace tiaojia::test
