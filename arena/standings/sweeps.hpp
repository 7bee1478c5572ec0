#pragma once

#include <string>
#include <vector>

#include "arena/model/records.hpp"

namespace tiaojia::arena {

/// Players that differ in one swept setting. Their names say so ("deep@nodes=400"), so a sweep
/// survives an export, and may span events.
struct Sweep {
  struct Step {
    std::string value;  ///< As it was written: a number, or any text.
    std::string label;  ///< The player's, as in a rating list.
  };

  std::string engine;  ///< The name before the last '@'.
  std::string setting;
  std::string version;
  int edition = 1;            ///< Counts the versions of the engine that were swept.
  std::vector<Step> steps{};  ///< In the order of the players given.
};

/// Returns the sweeps that have at least two steps.
std::vector<Sweep> sweeps_among(const std::vector<PlayerRecord>& players);

}  // namespace tiaojia::arena
