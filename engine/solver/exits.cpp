#include "engine/solver/exits.hpp"

#include "engine/solver/colouring_sets.hpp"

namespace tiaojia {

Exits::Exits(const Space& space, const LoadedTables& smaller, const Workers& workers)
    : space_(space), best_(space.entries()) {
  const Variant& variant = *space.variant;
  std::mutex mutex;
  workers.run(Stage::valuing_captures, space.index.size(), [&](std::size_t slot) {
    int longest = 0;
    for (std::size_t entry = slot << space.pieces; entry >> space.pieces == slot; ++entry) {
      const Position position = space.position_at(entry);
      Value best{Verdict::loss, 0};
      for_each_move(variant, position, [&](Move move) {
        const Position next = play(variant, position, move);
        if (count(next.occupied()) == space.pieces) return;
        const Value value = value_of_move(position, next, smaller.probe(next));
        if (value.merit() > best.merit()) best = value;
      });
      best_[entry] = encode(best);
      longest = std::max(longest, best.plies);
    }
    const std::lock_guard lock(mutex);
    longest_ = std::max(longest_, longest);
  });
}

void Exits::add_wins(std::size_t slot, int plies, Word* wins) const {
  const ValueCode wanted = encode({Verdict::win, plies});
  const ValueCode* best = &best_[slot << space_.pieces];
  for (Colouring colouring = 0; colouring < space_.colourings(); ++colouring) {
    if (best[colouring] == wanted) add_colouring(wins, colouring);
  }
}

void Exits::add_escapes(std::size_t slot, int plies, Word* escapes) const {
  const int lost = Value{Verdict::loss, plies}.merit();
  const ValueCode* best = &best_[slot << space_.pieces];
  const Colouring all = space_.colourings() - 1;
  for (Colouring colouring = 0; colouring <= all; ++colouring) {
    add_colouring(escapes, colouring ^ all, decode(best[colouring]).merit() > lost);
  }
}

}  // namespace tiaojia
