#include "engine/trainer/label.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

#include "engine/learning/positions.hpp"
#include "engine/rules/notation.hpp"
#include "engine/solver/held_out.hpp"

namespace tiaojia::trainer {
namespace {

constexpr int tries_per_position = 5000;

Position draw_position(const Variant& variant, const LabelRequest& request, Random& random) {
  if (!request.lone && !request.even) return learning::after_random_play(variant, random);
  const int pieces = count(variant.start.occupied());
  const int enemy = request.lone ? 1 : pieces / 2;
  return learning::scatter_pieces(variant.board, pieces - enemy, enemy, random);
}

}  // namespace

void print_labelled_positions(const Variant& variant, const Tablebase& tables,
                              const LabelRequest& request) {
  const auto& [wanted, lone, even] = request;
  const Layout layout(variant);
  Random random(2026);
  std::set<std::pair<Occupancy, Colouring>> seen;
  for (std::int64_t tries = 0; std::ssize(seen) < wanted; ++tries) {
    if (tries > std::int64_t{wanted} * tries_per_position)
      throw std::runtime_error("there are too few such positions; lower --count");
    Position position = draw_position(variant, request, random);
    position.ply = 1;
    if (!lone && std::min(count(position.own), count(position.enemy)) < 3) continue;
    if (!is_held_out(layout, position)) continue;
    const Value value = tables.value(position);
    if (value.verdict < (lone || even ? Verdict::win : Verdict::draw)) continue;
    if (even && (value.plies < even->first || value.plies > even->second)) continue;
    const Place place = layout.place_of(position);
    if (!seen.emplace(place.occupancy, place.colouring).second) continue;
    std::vector<std::string> keeping;
    for (const Move move : legal_moves(variant, position)) {
      const Position next = play(variant, position, move);
      if (value_of_move(position, next, tables.value(next)).verdict == value.verdict)
        keeping.push_back(to_text(variant.board, move));
    }
    fmt::print("{}; {}; {}\n", to_fen(variant.board, position), to_text(value),
               fmt::join(keeping, " "));
  }
}

}  // namespace tiaojia::trainer
