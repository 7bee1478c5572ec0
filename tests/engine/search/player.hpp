#pragma once

#include <gtest/gtest.h>

#include "engine/rules/catalog.hpp"
#include "engine/rules/notation.hpp"
#include "engine/search/strategy.hpp"
#include "engine/solver/tablebase.hpp"
#include "tests/engine/scattered_game.hpp"

namespace tiaojia::test {

// A strategy by name, with all that it needs to be asked for a move.
class Player {
 public:
  Player(std::string_view name, const VariantPtr& variant,
         const SearchSettings& settings = {.hash_megabytes = 1})
      : entry_(*std::ranges::find(strategies(), name, &StrategyEntry::name)),
        strategy_(entry_.make(variant, settings)),
        tables(variant) {}

  Move choose(const Game& game, const Limits& limits, std::vector<Move> moves = {},
              bool stopped = false) {
    const MoveList legal = game.legal_moves();
    if (moves.empty()) moves.assign(legal.begin(), legal.end());
    Budget budget;
    budget.start(limits, 0);
    if (stopped) budget.stop();
    report = {};
    Task task{game, moves, budget, random_, [&](const Report& found) { report = found; }};
    if (entry_.uses_tables)
      task.oracle = [&](const Position& position) { return tables.value(position); };
    return strategy_->choose(task);
  }

  void new_game() {
    strategy_->new_game();
    random_ = Random(1);
  }

 private:
  const StrategyEntry& entry_;
  std::unique_ptr<Strategy> strategy_;
  Random random_{1};

 public:
  Tablebase tables;
  Report report;  // the last one
};

inline Game game_at(std::string_view name, std::string_view fen) {
  const VariantPtr variant = builtin_variant(name);
  return {variant, parse_fen(variant->board, fen)};
}

}  // namespace tiaojia::test
