#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "engine/rules/game.hpp"
#include "engine/rules/value.hpp"
#include "engine/search/budget.hpp"
#include "engine/search/settings.hpp"

namespace tiaojia {

// One line of play that a search has found. Its score is for the side to move.
struct Report {
  int depth = 1;
  int selective_depth = 1;
  int line_number = 1;
  int centipieces = 0;
  std::optional<int> end_in{};  // plies to a forced end; negative for a loss
  std::uint64_t nodes = 0;
  std::uint64_t table_hits = 0;
  int hash_permille = 0;
  std::vector<Move> line{};
};

// Throws if there is no table for the position.
using Oracle = std::function<Value(const Position&)>;

// One request for a move.
struct Task {
  const Game& game;         // not over
  std::vector<Move> moves;  // the legal moves to choose from; never empty
  const Budget& budget;
  Random& random;  // the only source of chance, so that a seed repeats a game
  std::function<void(const Report&)> report;
  Oracle oracle{};  // empty unless the strategy is registered as using tables
};

// A way to choose moves. One is made for a variant and settings, and replaced when they change.
class Strategy {
 public:
  virtual ~Strategy() = default;

  // Forgets all that earlier searches learned.
  virtual void new_game() {}
  // Returns one of task.moves, however soon the budget ends.
  virtual Move choose(const Task& task) = 0;
};

using StrategyMaker = std::unique_ptr<Strategy>(const VariantPtr&, const SearchSettings&);

struct StrategyEntry {
  std::string_view name;
  StrategyMaker* make;
  bool uses_tables = false;
};

// The first is the default.
std::span<const StrategyEntry> strategies();

}  // namespace tiaojia
