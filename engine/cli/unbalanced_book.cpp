#include <fmt/format.h>

#include <algorithm>

#include "engine/cli/commands.hpp"

namespace tiaojia {
namespace {

constexpr std::size_t most_trial_games = 50;

struct ScoredOpening {
  Position position;
  int lead = 0;
};

void start_from(Engine& engine, const Position& position) {
  engine.new_game();
  engine.game() = Game(engine.game().shared_variant(), position);
}

Move search_for(Engine& engine, std::int64_t nodes,
                std::function<void(const Report&)> report = {}) {
  Budget budget;
  budget.start({.nodes = nodes}, 0);
  return engine.think(budget, {}, std::move(report));
}

// Scores swing between odd and even depths, so this is the mean of the last two.
std::optional<int> lead_in(Engine& engine, const Position& position, std::int64_t nodes) {
  start_from(engine, position);
  Report before;
  Report last;
  search_for(engine, nodes, [&](const Report& report) {
    if (report.depth != last.depth) before = last;
    last = report;
  });
  // A score of exactly 0 is nearly always a repetition that neither side can avoid.
  if (last.end_in || last.centipieces == 0) return std::nullopt;
  return (std::abs(before.centipieces) + std::abs(last.centipieces)) / 2;
}

bool ends_in_a_draw(Engine& engine, const Position& position, std::int64_t nodes) {
  start_from(engine, position);
  while (!engine.game().over()) engine.game().play(search_for(engine, nodes));
  return engine.game().outcome().result == Result::draw;
}

}  // namespace

// A pair of games tells nothing if both are drawn, or if the side ahead wins both. Draws are most
// common at the smallest leads, so their share is the quantile of the leads that lies between.
std::vector<Position> unbalanced_book(Engine& engine, BookRequest request, std::int64_t nodes) {
  const auto size = static_cast<std::size_t>(request.size);
  request.kind = BookKind::random;
  request.size *= candidates_per_opening;
  engine.choose_strategy("alphabeta");
  // Clearing a larger table would take longer than these searches.
  engine.change_settings([](SearchSettings& settings) { settings.hash_megabytes = 1; });
  std::vector<ScoredOpening> openings;
  for (const Position& position : make_book(engine.game().variant(), engine.tables(), request)) {
    if (const auto lead = lead_in(engine, position, nodes)) openings.push_back({position, *lead});
  }
  if (openings.empty()) return {};
  std::ranges::stable_sort(openings, {}, &ScoredOpening::lead);

  const std::size_t games = std::min(most_trial_games, 1 + openings.size() / 10);
  std::size_t draws = 0;
  for (std::size_t game = 0; game < games; ++game) {
    const std::size_t rank = (2 * game + 1) * openings.size() / (2 * games);
    if (ends_in_a_draw(engine, openings[rank].position, nodes)) ++draws;
  }
  if (10 * draws >= 9 * games)
    fmt::print(
        stderr,
        "{} of {} trial games were drawn: try more --plies, or the arena's winner=material.\n",
        draws, games);
  const std::size_t last =
      std::min(std::max(draws * openings.size() / games + size / 2, size), openings.size());
  std::vector<Position> book;
  for (std::size_t rank = last - std::min(size, last); rank < last; ++rank)
    book.push_back(openings[rank].position);
  return book;
}

}  // namespace tiaojia
