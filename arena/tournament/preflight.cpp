#include "arena/tournament/preflight.hpp"

#include "arena/base/unicode.hpp"
#include "engine/support/parallel.hpp"

namespace tiaojia::arena {
namespace {

Preflight preflight_one(const EngineSettings& player, const std::vector<PlannedVariant>& variants,
                        const HostMaker& make_host) {
  Preflight result;
  try {
    result.entrant = identify(player);
    Engine engine(player, make_host(player.name));
    for (const PlannedVariant& variant : variants) {
      std::string complaint = engine.new_game(variant.played);
      if (result.complaint.empty()) result.complaint = std::move(complaint);
    }
  } catch (const LaunchError& error) {
    result.failure = error.what();
  } catch (const EngineFault& fault) {
    result.failure = printable(player.command_line()) + " did not get ready: " + fault.what();
  }
  return result;
}

}  // namespace

std::vector<Preflight> preflight(const std::vector<EngineSettings>& players,
                                 const std::vector<PlannedVariant>& variants, int concurrency,
                                 const HostMaker& make_host) {
  std::vector<Preflight> results(players.size());
  in_parallel(concurrency, players.size(),
              [&](std::size_t i) { results[i] = preflight_one(players[i], variants, make_host); });
  return results;
}

}  // namespace tiaojia::arena
