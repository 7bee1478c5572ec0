#include "arena/tournament/openings.hpp"

#include <numeric>

#include "arena/base/digest.hpp"
#include "engine/support/random.hpp"

namespace tiaojia::arena {
namespace {

constexpr int shortest_random_opening = 4;
constexpr int random_opening_lengths = 4;
constexpr int tries_at_opening = 30;

struct RandomLine {
  std::string position;
  int plies = 0;
};

/// Stops short rather than end the game.
RandomLine random_line(Arbiter& game, int plies, Random& random) {
  game.start("");
  RandomLine line{game.position()};
  while (line.plies < plies) {
    const std::vector<std::string> moves = game.opening_moves();
    if (moves.empty()) break;
    game.play(random.pick(moves));
    if (game.outcome()) break;
    line = {game.position(), line.plies + 1};
  }
  return line;
}

}  // namespace

Openings::Openings(const std::string& variant, const Book& book, const OpeningSettings& settings,
                   std::uint64_t seed)
    : book_(book),
      order_(book.size()),
      settings_(settings),
      seed_(scramble(seed) ^ short_digest(variant)) {
  std::iota(order_.begin(), order_.end(), 0);
  if (!settings.shuffled) return;
  Random random(seed_);
  for (int left = static_cast<int>(order_.size()); left > 1; --left) {
    std::swap(order_[left - 1], order_[random.below(left)]);
  }
}

std::string Openings::at(std::int64_t index, Arbiter& game) const {
  index += settings_.start - 1;
  if (!book_.empty()) return book_[order_[index % order_.size()]];
  Random random(seed_ + index);
  RandomLine longest{.position = "", .plies = -1};
  for (int tried = 0; tried < tries_at_opening; ++tried) {
    const int plies =
        settings_.plies.value_or(shortest_random_opening + random.below(random_opening_lengths));
    RandomLine line = random_line(game, plies, random);
    if (line.plies == plies && game.is_calm()) return line.position;
    if (line.plies > longest.plies) longest = std::move(line);
  }
  return longest.position;
}

}  // namespace tiaojia::arena
