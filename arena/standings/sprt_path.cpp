#include "arena/standings/sprt_path.hpp"

#include "arena/standings/match_count.hpp"

namespace tiaojia::arena {

SprtPath sprt_path(Store& store, const EventRecord& event) {
  constexpr std::int64_t most_points = 400;
  const ratings::SprtSettings settings = event.sprt->settings();
  const MatchTotals last = count_match(store, {event}).totals;
  SprtPath path{last, ratings::sprt(last.counts, settings), {{0, 0}}};
  const std::int64_t stride = last.samples() / most_points + 1;
  MatchCount match(event.players.at(0));
  match.begin_event(event);
  const MatchCount::Stop add_point = [&] {
    const MatchTotals now = match.totals();
    if (now.in_pairs() != last.in_pairs() || now.tally.games() == path.points.back().first)
      return false;
    const bool is_last = now.samples() == last.samples();
    if (is_last || now.samples() % stride == 0) {
      path.points.emplace_back(now.tally.games(), ratings::sprt(now.counts, settings).llr);
    }
    return is_last;
  };
  store.scan_games({.events = {event.id}},
                   [&](const GameSummary& game) { match.add(game, add_point); });
  return path;
}

}  // namespace tiaojia::arena
