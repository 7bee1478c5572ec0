#include "engine/python/episode.hpp"

namespace tiaojia::python {

void Episode::restart(const Position& first) {
  first_ = position_ = first;
  plies_.clear();
  groups_.assign(fewest_groups, {});
  note(digest_of(first));
}

[[gnu::noinline]] void Episode::widen() {
  groups_.assign(2 * groups_.size(), {});
  note(digest_of(first_));
  for (const Ply& ply : plies_) note(ply.digest);
}

[[gnu::noinline]] bool Episode::stands_thrice() const {
  int times = static_cast<int>(first_.repeats(position_));
  if (times + std::ranges::count(plies_, plies_.back().digest, &Ply::digest) < 3) return false;
  // Other positions may share its digest.
  for (Position old = first_; const Ply& ply : plies_) {
    old = play(*variant_, old, ply.move);
    times += static_cast<int>(old.repeats(position_));
  }
  return times >= 3;
}

Game Episode::to_game(const VariantPtr& variant) const {
  Game game(variant, first_);
  for (const Ply& ply : plies_) game.play(ply.move);
  return game;
}

}  // namespace tiaojia::python
