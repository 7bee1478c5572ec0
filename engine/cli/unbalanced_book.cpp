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

std::pair<Move, Report> search_for(Engine& engine, std::int64_t nodes) {
  Budget budget;
  budget.start({.nodes = nodes}, 0);
  Report last;
  const Move move = engine.think(budget, {}, [&](const Report& report) { last = report; });
  return {move, last};
}

bool ends_in_a_draw(Engine& engine, const Position& position, std::int64_t nodes) {
  start_from(engine, position);
  while (!engine.game().over()) engine.game().play(search_for(engine, nodes).first);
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
    start_from(engine, position);
    const Report report = search_for(engine, nodes).second;
    // A score of exactly 0 is nearly always a repetition that neither side can avoid.
    if (!report.end_in && report.centipieces != 0)
      openings.push_back({position, std::abs(report.centipieces)});
  }
  if (openings.empty()) return {};
  std::ranges::stable_sort(openings, {}, &ScoredOpening::lead);

  const std::size_t games = std::min(most_trial_games, openings.size());
  std::size_t draws = 0;
  for (std::size_t game = 0; game < games; ++game) {
    const std::size_t rank = (2 * game + 1) * openings.size() / (2 * games);
    if (ends_in_a_draw(engine, openings[rank].position, nodes)) ++draws;
  }
  const std::size_t last =
      std::min(std::max(draws * openings.size() / games + size / 2, size), openings.size());
  std::vector<Position> book;
  for (std::size_t rank = last - std::min(size, last); rank < last; ++rank)
    book.push_back(openings[rank].position);
  return book;
}

}  // namespace tiaojia
