#include <fmt/format.h>

#include <algorithm>

#include "engine/cli/commands.hpp"

// Makes a book of openings in which one side leads by about enough to win, without a table.
//
// A pair of games says nothing about the players if both games are drawn, or if the leading side
// wins both. So random openings are sorted by the lead that a short search gives them. Trial games
// then measure the share of draws. Draws are most common at the smallest leads, so if 60% are
// drawn, the book is taken from around the 60th percentile. Optional heats then keep the openings
// in which a stronger search beats a weaker one.

namespace tiaojia {
namespace {

constexpr std::size_t most_trial_games = 50;

struct ScoredOpening {
  Position position;
  int lead = 0;
  int half_points = 0;  // of the stronger search, in the heats
};

void prepare_for_short_searches(Engine& engine) {
  engine.choose_strategy("alphabeta");
  // Clearing a larger table would take longer than these searches.
  engine.change_settings([](SearchSettings& settings) { settings.hash_megabytes = 1; });
}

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

// The half points that `strong` scores in a game pair. `weak` gets a quarter of its nodes.
int half_points_in_pair(Engine& strong, Engine& weak, const Position& position,
                        std::int64_t nodes) {
  int half_points = 0;
  for (const Side side : {Side::x, Side::o}) {
    start_from(strong, position);
    start_from(weak, position);
    while (!strong.game().over()) {
      const Move move = strong.game().position().side == side ? search_for(strong, nodes)
                                                              : search_for(weak, 1 + nodes / 4);
      strong.game().play(move);
      weak.game().play(move);
    }
    const Result result = strong.game().outcome().result;
    half_points += result == Result::draw                           ? 1
                   : (result == Result::p1win) == (side == Side::x) ? 2
                                                                    : 0;
  }
  return half_points;
}

// Each heat drops a quarter of the openings.
std::size_t entrants_for(std::size_t size, int heats) {
  return heats == 0 ? size : entrants_for(size + (size + 2) / 3, heats - 1);
}

// Keeps the openings in which the stronger search scored best. The node limit varies, because the
// same limit would repeat the same game, and the book must suit more than one pair of players.
void hold_heats(Engine& engine, std::vector<ScoredOpening>& openings, std::size_t size,
                BookSearches searches, Random& random) {
  Engine weak;
  weak.game() = engine.game();
  prepare_for_short_searches(weak);
  for (int left = searches.heats; left > 0; --left) {
    fmt::print(stderr, "Heat {} of {}: {} openings\n", searches.heats - left + 1, searches.heats,
               openings.size());
    for (ScoredOpening& opening : openings) {
      const std::int64_t nodes = 1 + searches.nodes * (1000 + random.below(1000)) / 8000;
      opening.half_points += half_points_in_pair(engine, weak, opening.position, nodes);
    }
    std::ranges::stable_sort(openings, std::greater(), &ScoredOpening::half_points);
    openings.resize(std::min(openings.size(), entrants_for(size, left - 1)));
  }
}

}  // namespace

std::vector<Position> unbalanced_book(Engine& engine, BookRequest request, BookSearches searches) {
  const std::int64_t nodes = searches.nodes;
  const auto size = static_cast<std::size_t>(request.size);
  request.kind = BookKind::random;
  request.size *= candidates_per_opening;
  prepare_for_short_searches(engine);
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
  const std::size_t entrants = std::min(entrants_for(size, searches.heats), openings.size());
  openings.resize(
      std::clamp(draws * openings.size() / games + entrants / 2, entrants, openings.size()));
  openings.erase(openings.begin(), openings.end() - entrants);
  Random random(request.seed);
  hold_heats(engine, openings, size, searches, random);
  std::vector<Position> book(openings.size());
  std::ranges::transform(openings, book.begin(), &ScoredOpening::position);
  return book;
}

}  // namespace tiaojia
