#include "arena/standings/sweeps.hpp"

#include <algorithm>

namespace tiaojia::arena {

std::vector<Sweep> sweeps_among(const std::vector<PlayerRecord>& players) {
  std::vector<Sweep> sweeps;
  for (const PlayerRecord& player : players) {
    const std::size_t at = player.name.rfind('@', player.name.rfind('='));
    const std::size_t equals = player.name.find('=', at);
    if (equals == std::string::npos) continue;
    Sweep own{.engine = player.name.substr(0, at),
              .setting = player.name.substr(at + 1, equals - at - 1),
              .version = player.version};
    const std::string value = player.name.substr(equals + 1);
    const auto is_namesake = [&](const Sweep& other) {
      return other.engine == own.engine && other.setting == own.setting;
    };
    auto sweep = std::find_if(sweeps.rbegin(), sweeps.rend(), [&](const Sweep& other) {
      return is_namesake(other) && other.version == own.version;
    });
    // A repeated value means that the program has changed, even if version= is the same.
    if (sweep == sweeps.rend() ||
        std::ranges::count(sweep->steps, value, &Sweep::Step::value) > 0) {
      own.edition = 1 + static_cast<int>(std::ranges::count_if(sweeps, is_namesake));
      sweeps.push_back(own);
      sweep = sweeps.rbegin();
    }
    sweep->steps.push_back({value, player.label});
  }
  std::erase_if(sweeps, [](const Sweep& sweep) { return sweep.steps.size() < 2; });
  return sweeps;
}

}  // namespace tiaojia::arena
