#include "engine/search/strategy.hpp"

// One line for each strategy: its name, and whether it may look at solved tables.
// The file NAME.cpp defines make_NAME.
// clang-format off
#define TIAOJIA_STRATEGIES(add) \
  add(alphabeta, false)         \
  add(mcts, false)              \
  add(greedy, false)            \
  add(random, false)            \
  add(perfect, true)
// clang-format on

namespace tiaojia {

#define TIAOJIA_DECLARE(name, uses_tables) StrategyMaker make_##name;
TIAOJIA_STRATEGIES(TIAOJIA_DECLARE)

std::span<const StrategyEntry> strategies() {
#define TIAOJIA_ENTRY(name, uses_tables) StrategyEntry{#name, make_##name, uses_tables},
  static constexpr std::array entries{TIAOJIA_STRATEGIES(TIAOJIA_ENTRY)};
  return entries;
}

}  // namespace tiaojia
