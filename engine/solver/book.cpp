#include "engine/solver/book.hpp"

#include <set>

#include "engine/rules/moves.hpp"

// Makes an opening book. Random walks from the start give distinct candidate positions. For a sharp
// book or one of long wins, the table scores each candidate, and the best are kept.

namespace tiaojia {
namespace {

constexpr int walks_per_candidate = 8;
// A losing move counts as a full trap if the loss is this far away. Engines see quicker losses, so
// those count for less.
constexpr int plies_of_a_hidden_loss = 24;

std::pair<Bitboard, Bitboard> least_image(const Variant& variant, const Position& position) {
  std::pair least{position.own, position.enemy};
  for (const Symmetry& symmetry : variant.symmetries) {
    least = std::min(least, {symmetry(position.own), symmetry(position.enemy)});
  }
  return least;
}

std::vector<Position> distinct_openings(const Variant& variant, const BookRequest& request,
                                        std::size_t wanted) {
  Random random(request.seed);
  std::set<std::pair<Bitboard, Bitboard>> seen;
  std::vector<Position> openings;
  for (std::size_t walk = 0; walk < wanted * walks_per_candidate && openings.size() < wanted;
       ++walk) {
    Position position = variant.start;
    for (int plies = 1 + random.below(request.most_plies); plies > 0; --plies) {
      const MoveList moves = legal_moves(variant, position);
      if (!moves.empty()) position = play(variant, position, random.pick(moves));
    }
    if (position.ply < variant.switches.ply_limit && !legal_moves(variant, position).empty() &&
        seen.insert(least_image(variant, position)).second) {
      openings.push_back(position);
    }
  }
  return openings;
}

// Higher is better, and 0 rejects the position. A sharp position has many traps and few moves that
// hold the draw.
double fitness(const Variant& variant, const Tablebase& tables, const Position& position,
               BookKind kind) {
  const Value value = tables.value(position);
  if (kind == BookKind::long_wins) {
    return within_ply_limit(variant, position, value).verdict == Verdict::win ? value.plies : 0;
  }
  if (value.verdict != Verdict::draw) return 0;
  double holding = 0;
  double traps = 0;
  for (const Move move : legal_moves(variant, position)) {
    const Position next = play(variant, position, move);
    const Value after = tables.value(next);
    holding += after.verdict == Verdict::draw ? 1 : 0;
    const double depth = std::min(1.0, static_cast<double>(after.plies) / plies_of_a_hidden_loss);
    traps += depth * depth;
  }
  return (traps + 1) / holding;
}

}  // namespace

std::vector<Position> make_book(const Variant& variant, const Tablebase& tables,
                                const BookRequest& request) {
  const auto size = static_cast<std::size_t>(request.size);
  if (request.kind == BookKind::random) return distinct_openings(variant, request, size);
  std::vector<std::pair<double, Position>> fit;
  for (const Position& position :
       distinct_openings(variant, request, size * candidates_per_opening)) {
    if (const double score = fitness(variant, tables, position, request.kind); score > 0)
      fit.emplace_back(score, position);
  }
  std::ranges::stable_sort(fit, std::greater(), [](const auto& entry) { return entry.first; });
  std::vector<Position> book;
  for (std::size_t index = 0; index < std::min(size, fit.size()); ++index)
    book.push_back(fit[index].second);
  return book;
}

}  // namespace tiaojia
