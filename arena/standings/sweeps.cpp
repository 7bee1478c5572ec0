#include "arena/standings/sweeps.hpp"

namespace tiaojia::arena {

std::vector<Sweep> sweeps_among(const std::vector<PlayerRecord>& players) {
  std::vector<Sweep> sweeps;
  for (const PlayerRecord& player : players) {
    const std::size_t at = player.name.rfind('@', player.name.rfind('='));
    const std::size_t equals = player.name.find('=', at);
    if (equals == std::string::npos) continue;
    const Sweep own{player.name.substr(0, at), player.name.substr(at + 1, equals - at - 1)};
    auto sweep = std::ranges::find_if(sweeps, [&](const Sweep& other) {
      return other.engine == own.engine && other.setting == own.setting;
    });
    if (sweep == sweeps.end()) sweep = sweeps.insert(sweep, own);
    sweep->steps.push_back({player.name.substr(equals + 1), player.label});
  }
  std::erase_if(sweeps, [](const Sweep& sweep) { return sweep.steps.size() < 2; });
  return sweeps;
}

}  // namespace tiaojia::arena
