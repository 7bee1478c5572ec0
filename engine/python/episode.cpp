#include "engine/python/episode.hpp"

namespace tiaojia::python {

void Episode::restart(const Position& first) {
  positions_.clear();
  groups_.assign(fewest_groups, {});
  advance(first);
}

void Episode::widen() {
  groups_.assign(2 * groups_.size(), {});
  // The newest is noted by the caller.
  std::for_each(positions_.begin(), positions_.end() - 1, [&](const Position& old) { note(old); });
}

bool Episode::stands_thrice() const {
  const auto is_same = [&](const Position& old) { return old.repeats(position_); };
  return std::ranges::count_if(positions_, is_same) >= 3;
}

Game Episode::to_game(const VariantPtr& variant) const {
  Game game(variant, positions_.front());
  for (std::size_t ply = 1; ply < positions_.size(); ++ply) {
    const MoveList moves = game.legal_moves();
    game.play(*std::ranges::find(moves, positions_[ply],
                                 [&](Move move) { return play(*variant, game.position(), move); }));
  }
  return game;
}

}  // namespace tiaojia::python
