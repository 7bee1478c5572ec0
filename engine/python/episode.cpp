#include "engine/python/episode.hpp"

#include <algorithm>
#include <bit>

namespace tiaojia::python {

History::History(const Game& game) : position(game.position()), first(game.positions().front()) {
  plies.reserve(game.moves().size());
  for (const Move move : game.moves()) {
    plies.push_back({digest_of(game.positions()[plies.size() + 1]), move});
  }
}

Game History::to_game(const VariantPtr& variant) const {
  Game game(variant, first);
  for (const Ply& ply : plies) game.play(ply.move);
  return game;
}

[[gnu::noinline]] void Episode::regroup() {
  const std::size_t needed = history_.plies.size() / positions_per_group + 1;
  groups_.clear();
  groups_.resize(std::bit_ceil(std::max(needed, fewest_groups)));
  note(History::digest_of(history_.first));
  for (const History::Ply& ply : history_.plies) note(ply.digest);
}

[[gnu::noinline]] bool Episode::stands_thrice() const {
  const auto& [position, plies, first] = history_;
  int times = static_cast<int>(first.repeats(position));
  if (times + std::ranges::count(plies, plies.back().digest, &History::Ply::digest) < 3)
    return false;
  // Other positions may share its digest.
  for (Position old = first; const History::Ply& ply : plies) {
    old = play(*variant_, old, ply.move);
    times += static_cast<int>(old.repeats(position));
  }
  return times >= 3;
}

}  // namespace tiaojia::python
