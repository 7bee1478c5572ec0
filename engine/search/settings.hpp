#pragma once

#include <memory>
#include <string_view>

#include "engine/eval/network.hpp"
#include "engine/eval/network_file.hpp"

namespace tiaojia {

constexpr int full_skill = 20;

struct SearchSettings {
  int hash_megabytes = 16;
  int threads = 1;
  int lines = 1;
  int skill = full_skill;
  bool uses_network = true;
  std::shared_ptr<const network::NetworkFile> network{};  // null for the built-in one

  bool operator==(const SearchSettings&) const = default;
};

// Throws if EvalFile, Skill or Threads is set and is not the option `used`. The strategy would play
// without it, and be rated as if it had it.
void refuse_unused_settings(const SearchSettings& settings, std::string_view strategy,
                            std::string_view used = {});

// The network that the settings ask for, or null for the classical evaluation.
std::unique_ptr<network::Network> network_for(const Variant& variant,
                                              const SearchSettings& settings);

}  // namespace tiaojia
