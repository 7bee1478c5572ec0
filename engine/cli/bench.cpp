#include <fmt/format.h>

#include "engine/cli/commands.hpp"
#include "engine/frontend/console.hpp"
#include "engine/frontend/queries.hpp"
#include "engine/rules/notation.hpp"

namespace tiaojia {
namespace {

double seconds_of(const Budget& budget) {
  return std::max(std::chrono::duration<double>(budget.elapsed()).count(), 1e-6);
}

// Positions from the opening to the endgame. They are the same on every machine.
std::vector<Game> bench_games(const VariantPtr& variant) {
  constexpr int wanted = 24;
  constexpr int plies_apart = 6;
  std::vector<Game> games;
  for (int index = 0; index < wanted; ++index) {
    Random random(index);
    Game game(variant);
    for (int ply = 0; ply < index * plies_apart && !game.over(); ++ply) {
      game.play(random_move(*variant, game.position(), random));
    }
    if (game.over() && !game.moves().empty()) game.undo();
    if (!game.over()) games.push_back(game);
  }
  return games;
}

void bench_playouts(const Variant& variant) {
  constexpr std::uint64_t wanted = 30'000'000;
  if (legal_moves(variant, variant.start).empty())
    throw std::runtime_error("the start has no move, so no random game can be played");
  const Budget timer;
  Random random(1);
  std::uint64_t games = 0;
  Position position = variant.start;
  for (std::uint64_t moves = 0; moves < wanted; ++moves) {
    position = play(variant, position, random_move(variant, position, random));
    if (position.ply >= variant.switches.ply_limit || !can_move(variant, position)) {
      position = variant.start;
      ++games;
    }
  }
  fmt::print("{} games {} moves {:.0f} moves/s\n", games, wanted, wanted / seconds_of(timer));
}

}  // namespace

void run_perft(const Engine& engine, const PerftRequest& request) {
  const VariantPtr& variant = engine.game().shared_variant();
  const Game game(variant,
                  request.fen.empty() ? variant->start : parse_fen(variant->board, request.fen));
  const Budget timer;
  divide_perft(game, request.depth, timer, write_line);
  fmt::print(stderr, "{:.3f} s\n", seconds_of(timer));
}

void run_bench(Engine& engine, const BenchRequest& request) {
  if (request.playouts) {
    bench_playouts(engine.game().variant());
    return;
  }
  std::uint64_t total = 0;
  double seconds = 0;
  for (const Game& game : bench_games(engine.game().shared_variant())) {
    engine.new_game();
    engine.prepare();
    engine.game() = game;
    Budget budget;
    budget.start({.depth = request.depth}, 0);
    std::uint64_t nodes = 0;
    const Move move = engine.think(budget, {}, [&](const Report& report) { nodes = report.nodes; });
    seconds += seconds_of(budget);
    total += nodes;
    fmt::print("{:<44} {:<6} {:>10}\n", game.fen(), to_text(game.variant().board, move), nodes);
  }
  fmt::print("{} nodes {:.0f} nps\n", total, static_cast<double>(total) / std::max(seconds, 1e-6));
}

}  // namespace tiaojia
