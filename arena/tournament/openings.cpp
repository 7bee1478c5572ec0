#include "arena/tournament/openings.hpp"

#include <algorithm>
#include <tuple>

#include "arena/text/digest.hpp"
#include "engine/rules/game.hpp"

namespace tiaojia::arena {
namespace {

constexpr int shortest_random_opening = 4;
constexpr int random_opening_lengths = 4;
constexpr int tries_at_opening = 30;

/// In an order of our own, so that a change to the move generator changes no opening.
std::vector<Move> quiet_moves(const Game& game) {
  std::vector<Move> moves;
  for (const Move move : game.legal_moves()) {
    if (taken_by(game.variant(), game.position(), move) == 0) moves.push_back(move);
  }
  std::ranges::sort(moves, {}, [](Move move) { return std::pair(move.from, move.to); });
  return moves;
}

/// Whether the mover can neither take nor win at once, which would decide the pair by luck.
bool is_calm(const Game& game) {
  const Variant& variant = game.variant();
  const MoveList moves = game.legal_moves();
  return std::ranges::none_of(moves, [&](Move move) {
    return taken_by(variant, game.position(), move) != 0 ||
           !can_move(variant, play(variant, game.position(), move));
  });
}

/// Stops short rather than end the game.
Game random_line(const VariantPtr& variant, int plies, Random& random) {
  Game game(variant);
  while (std::ssize(game.moves()) < plies) {
    const std::vector<Move> moves = quiet_moves(game);
    if (moves.empty()) break;
    game.play(moves[random.below(static_cast<int>(moves.size()))]);
    if (game.over()) {
      game.undo();
      break;
    }
  }
  return game;
}

}  // namespace

Openings::Openings(VariantPtr variant, Book book, const OpeningSettings& settings,
                   std::uint64_t seed)
    : variant_(std::move(variant)),
      book_(std::move(book)),
      settings_(settings),
      seed_(scramble(seed) ^ short_digest(variant_->name)) {
  if (!settings.shuffled) return;
  Random random(seed_);
  for (int left = static_cast<int>(book_.size()); left > 1; --left) {
    std::swap(book_[left - 1], book_[random.below(left)]);
  }
}

Position Openings::at(std::int64_t index) const {
  index += settings_.start - 1;
  if (!book_.empty()) return book_[index % book_.size()];
  Random random(seed_ + index);
  Position longest = variant_->start;
  for (int tried = 0; tried < tries_at_opening; ++tried) {
    const int plies =
        settings_.plies.value_or(shortest_random_opening + random.below(random_opening_lengths));
    const Game game = random_line(variant_, plies, random);
    if (std::ssize(game.moves()) == plies && is_calm(game)) return game.position();
    if (game.position().ply > longest.ply) longest = game.position();
  }
  return longest;
}

}  // namespace tiaojia::arena
