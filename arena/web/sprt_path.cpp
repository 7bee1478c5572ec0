#include "arena/web/sprt_path.hpp"

#include "ratings/sprt.hpp"

namespace tiaojia::arena {
namespace {

constexpr std::size_t most_path_points = 400;

/// The first player's half points in each pair or game, as far as the test has counted them: in
/// the order of the schedule, up to the first gap or to the verdict.
std::vector<int> counted_samples(Store& store, const EventRecord& event, int games_per_sample) {
  std::vector<int> samples;
  std::int64_t games = 0;
  int half_points = 0;
  store.scan_games({.events = {event.id}}, [&](const GameSummary& game) {
    const bool decided = !event.sprt->verdict.empty() && game.pair > event.sprt->pairs;
    if (game.number != games + 1 || decided) return;
    const int result = static_cast<int>(game.result);
    half_points += game.p1 == event.players.at(0) ? result : 2 - result;
    if (++games % games_per_sample == 0) samples.push_back(std::exchange(half_points, 0));
  });
  return samples;
}

/// An odd number of games a round leaves some without a partner, and the test then counts games.
bool plays_pairs(Store& store, const EventRecord& event) {
  bool paired = true;
  store.scan_games({.events = {event.id}}, [&](const GameSummary& game) {
    paired = paired && game.pair == (game.number + 1) / 2;
  });
  return paired;
}

}  // namespace

PageJson sprt_view(Store& store, const EventRecord& event) {
  const SprtRecord& test = *event.sprt;
  const ratings::SprtSettings settings{test.elo0, test.elo1, test.alpha, test.beta,
                                       ratings::parse_sprt_model(test.model)};
  const int games_per_sample = plays_pairs(store, event) ? 2 : 1;
  const std::vector<int> samples = counted_samples(store, event, games_per_sample);
  const std::size_t stride = samples.size() / most_path_points + 1;

  std::vector<std::uint64_t> counts(2 * games_per_sample + 1);
  const ratings::SprtResult start = ratings::sprt(counts, settings);
  PageJson path = PageJson::array({{0, 0}});
  for (std::size_t counted = 1; counted <= samples.size(); ++counted) {
    ++counts[samples[counted - 1]];
    if (counted % stride != 0 && counted != samples.size()) continue;
    path.push_back({counted * games_per_sample, ratings::sprt(counts, settings).llr});
  }
  return {{"elo0", test.elo0},          {"elo1", test.elo1},          {"model", test.model},
          {"lower", start.lower_bound}, {"upper", start.upper_bound}, {"verdict", test.verdict},
          {"counts", counts},           {"path", std::move(path)}};
}

}  // namespace tiaojia::arena
