#include "arena/standings/match_count.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "arena/base/unicode.hpp"

namespace tiaojia::arena {
namespace {

ratings::MatchGame seen_by(RowId player, const GameSummary& game) {
  const int result = static_cast<int>(game.result);
  const bool first = game.p1 == player;
  return {{game.line, first, first ? result : 2 - result},
          is_forfeit(game.reason),
          game.variant,
          game.pair};
}

}  // namespace

MatchCount::MatchCount(const EventRecord& event)
    : player_(event.players.at(0).id), is_test_(event.sprt.has_value()), match_(event.sprt) {}

void MatchCount::add(const GameSummary& game) {
  ++seen_;
  if (!is_test_) return match_.add(seen_by(player_, game));
  if (!verdict_.is_final()) early_games_.emplace(game.number, game);
  while (!verdict_.is_final() && early_games_.contains(next_number_)) {
    match_.add(seen_by(player_, early_games_.extract(next_number_++).mapped()));
    verdict_ = match_.judge();
  }
}

MatchTotals count_match(Store& store, const EventRecord& event) {
  MatchCount match(event);
  store.scan_games({.events = {event.id}}, [&](const GameSummary& game) { match.add(game); });
  return match.totals();
}

MatchTotals test_events(Store& store, const std::vector<EventRecord>& events,
                        const ratings::SprtSettings& test) {
  const std::vector<Participant>& players = events.at(0).players;
  ratings::Match all(test);
  std::int64_t seen = 0;
  for (const EventRecord& event : events) {
    if (event.players.size() != 2) {
      throw std::runtime_error(fmt::format("an SPRT is for two players, and the event '{}' has {}",
                                           printable(event.name), event.players.size()));
    }
    if (!std::ranges::is_permutation(event.players, players, {}, &Participant::id,
                                     &Participant::id)) {
      throw std::runtime_error(fmt::format("the events '{}' and '{}' have different players",
                                           printable(events[0].name), printable(event.name)));
    }
    if (events.size() == 1 && event.sprt == test) return count_match(store, event);
    MatchCount own(event);
    all.begin_event();
    store.scan_games({.events = {event.id}}, [&](const GameSummary& game) {
      ++seen;
      if (!own.verdict().is_final()) all.add(seen_by(players[0].id, game));
      if (event.sprt) own.add(game);
    });
  }
  return {all.totals(), seen, all.judge()};
}

std::vector<std::pair<std::int64_t, double>> sprt_path(Store& store, const EventRecord& event,
                                                       const MatchTotals& last) {
  constexpr std::int64_t max_points = 400;
  const std::int64_t stride = (last.seen / max_points + 1) * (last.in_pairs() ? 2 : 1);
  std::vector<std::pair<std::int64_t, double>> path = {{0, 0}};
  const auto add_point = [&](const MatchTotals& now) {
    if (now.games() <= path.back().first) return;
    path.emplace_back(now.games(), ratings::sprt(now.evidence, event.sprt.value()).llr);
  };
  MatchCount match(event);
  store.scan_games({.events = {event.id}}, [&](const GameSummary& game) {
    match.add(game);
    if (game.number % stride == 0 && game.number < last.seen) add_point(match.totals());
  });
  if (path.size() > 1 && path.back().first == last.games()) path.pop_back();
  add_point(last);
  return path;
}

}  // namespace tiaojia::arena
