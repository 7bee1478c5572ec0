#include "arena/tournament/preflight.hpp"

#include <algorithm>
#include <future>

#include "arena/text/unicode.hpp"

namespace tiaojia::arena {
namespace {

Audition audition_one(const EngineSettings& player, const std::vector<PlannedVariant>& variants,
                      const HostMaker& make_host) {
  Audition result;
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

std::vector<Audition> audition(const std::vector<EngineSettings>& players,
                               const std::vector<PlannedVariant>& variants, int concurrency,
                               const HostMaker& make_host) {
  std::vector<Audition> results(players.size());
  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    for (std::size_t i = next++; i < players.size(); i = next++) {
      results[i] = audition_one(players[i], variants, make_host);
    }
  };
  std::vector<std::future<void>> threads(std::min<std::size_t>(concurrency, players.size()));
  for (auto& thread : threads) thread = std::async(std::launch::async, work);
  for (auto& thread : threads) thread.get();
  return results;
}

}  // namespace tiaojia::arena
