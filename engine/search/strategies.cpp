#include <stdexcept>
#include <string>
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

void refuse_settings_of_alphabeta(const SearchSettings& settings, std::string_view strategy) {
  for (const auto& [option, is_set] : {std::pair{"EvalFile", settings.network != nullptr},
                                       {"Skill", settings.skill != full_skill},
                                       {"Threads", settings.threads != 1}}) {
    if (is_set)
      throw std::invalid_argument(
          std::string(option).append(" has no effect on the strategy ").append(strategy));
  }
}

std::unique_ptr<network::Network> network_for(const Variant& variant,
                                              const SearchSettings& settings) {
  if (!settings.uses_network) return nullptr;
  if (settings.network) {
    const std::string objection = settings.network->objection_to(variant);
    if (!objection.empty()) throw std::runtime_error(objection);
    return std::make_unique<network::Network>(variant, settings.network->weights);
  }
  const auto builtin = network::builtin_network_file(variant);
  return builtin ? std::make_unique<network::Network>(variant, builtin->weights) : nullptr;
}

std::span<const StrategyEntry> strategies() {
#define TIAOJIA_ENTRY(name, uses_tables) StrategyEntry{#name, make_##name, uses_tables},
  static constexpr std::array entries{TIAOJIA_STRATEGIES(TIAOJIA_ENTRY)};
  return entries;
}

}  // namespace tiaojia
