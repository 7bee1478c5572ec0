#include "engine/search/settings.hpp"

#include <stdexcept>
#include <string>

namespace tiaojia {

void refuse_unused_settings(const SearchSettings& settings, std::string_view strategy,
                            std::string_view used) {
  for (const auto& [option, is_set] : {std::pair{"EvalFile", settings.network != nullptr},
                                       {"Skill", settings.skill != full_skill},
                                       {"Threads", settings.threads != 1}}) {
    if (is_set && option != used)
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
  }
  auto file = settings.network ? *settings.network : network::builtin_network_file(variant);
  if (!file) return nullptr;
  // A Skill level errs by its noisy scores, which a policy would see through.
  if (settings.skill < full_skill) file->weights.policy.clear();
  return std::make_unique<network::Network>(variant, file->weights);
}

}  // namespace tiaojia
