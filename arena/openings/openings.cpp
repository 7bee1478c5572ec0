#include "arena/openings/openings.hpp"

#include <fmt/format.h>

#include "arena/base/digest.hpp"
#include "arena/base/unicode.hpp"
#include "arena/openings/book.hpp"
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

std::uint64_t opening_seed(const EventSpec& spec, const EventVariant& variant) {
  return scramble(spec.seed) ^ short_digest(variant.name);
}

std::string random_opening(const Job& job, Arbiter& game) {
  const OpeningSettings& settings = job.spec->openings;
  Random random(opening_seed(*job.spec, job.spec->variants[job.variant]) + job.opening +
                settings.start - 1);
  RandomLine longest{.position = "", .plies = -1};
  for (int tried = 0; tried < tries_at_opening; ++tried) {
    const int plies =
        settings.plies.value_or(shortest_random_opening + random.below(random_opening_lengths));
    RandomLine line = random_line(game, plies, random);
    if (line.plies == plies && game.is_calm()) return line.position;
    if (line.plies > longest.plies) longest = std::move(line);
  }
  return longest.position;
}

}  // namespace

BookOrder::BookOrder(std::string_view lines, const EventSpec& spec, const EventVariant& variant)
    : first_(spec.openings.start - 1) {
  for (; !lines.empty(); lines.remove_prefix(std::min(lines_.back().size() + 1, lines.size())))
    lines_.push_back(lines.substr(0, lines.find('\n')));
  if (!spec.openings.shuffled) return;
  Random random(opening_seed(spec, variant));
  for (int left = static_cast<int>(lines_.size()); left > 1; --left)
    std::swap(lines_[left - 1], lines_[random.below(left)]);
}

std::string BookOrder::line(std::int64_t opening) const {
  return lines_.empty() ? "" : std::string(lines_[(first_ + opening) % lines_.size()]);
}

std::string opening_of(const Job& job, const PlayedVariant& variant, Arbiter& game,
                       Words& warnings) {
  const BookSpec& book = job.spec->variants[job.variant].book;
  if (job.book_line.empty() && (book.digest.empty() || !book.suite.empty()))
    return random_opening(job, game);
  // In an exam's line, the moves' values follow the semicolon.
  if (job.is_question()) return job.book_line.substr(0, job.book_line.find(';'));
  if (book.checked) return job.book_line;
  try {
    return position_of_line(job.book_line, variant, game, job.spec->openings.plies);
  } catch (const RulesError& error) {
    // Do not fail: fixing the line would change the book, and the event could not be resumed.
    warnings.push_back(fmt::format("game {} has a random opening, since the book's '{}' is bad: {}",
                                   job.number, printable(job.book_line, 200),
                                   printable(error.what())));
    return random_opening(job, game);
  }
}

}  // namespace tiaojia::arena
