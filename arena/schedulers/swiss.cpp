#include <fmt/format.h>

#include <algorithm>

#include "arena/base/errors.hpp"
#include "arena/base/words.hpp"
#include "arena/schedulers/formats.hpp"
#include "arena/schedulers/pairing_scheduler.hpp"
#include "arena/schedulers/swiss_pairs.hpp"

namespace tiaojia::arena {
namespace {

class Swiss : public PairingScheduler {
 public:
  using PairingScheduler::PairingScheduler;

  /// The rounds to come are among its planned games.
  bool may_grow() const override { return false; }

  Summary summary(bool finished) const override {
    if (!finished || next_round() >= event.rounds()) return {};
    return {{fmt::format("the Swiss ends after {}, since any further one would repeat a match",
                         counted(next_round(), "round"))}};
  }

  void describe(std::vector<PointsRow>& rows) const override {
    std::vector<int> free_rounds(event.players.size());
    std::vector<int> missed_rounds(event.players.size(), next_round());
    for (const Match& match : event.pairings) {
      for (const int player : {match.first, match.second}) {
        if (player == Match::bye || match.superseded) continue;
        --missed_rounds.at(player);
        if (!is_played(match)) ++free_rounds[player];
      }
    }
    for (PointsRow& row : rows) {
      row.free_rounds = free_rounds.at(row.player);
      row.missed_rounds = missed_rounds[row.player];
      row.free_points = static_cast<double>(row.free_rounds * games_per_match());
    }
  }

  std::string page_json() const override { return rounds_json(); }

 private:
  std::vector<Match> next_matches() override {
    const int round = next_round();
    std::vector<Match> next;
    if (round >= event.rounds()) return next;
    const bool sides_matter = event.format.games % 2 == 1 || !event.format.swap_sides;
    for (const auto& [first, second] : swiss_pairs(entries(), event.rounds() - round, sides_matter))
      next.push_back({round, static_cast<int>(next.size()), 0, first, second});
    return next;
  }

  std::int64_t matches_to_come() const override {
    return (event.rounds() - next_round()) *
           (std::ranges::count(event.players, false, &Participant::withdrawn) / 2);
  }

  std::vector<SwissEntry> entries() const {
    std::vector<SwissEntry> all(event.players.size());
    for (std::size_t index = 0; index < event.pairings.size(); ++index) {
      const Match& match = event.pairings[index];
      if (match.superseded) continue;
      for (int side = 0; side < (match.second == Match::bye ? 1 : 2); ++side) {
        SwissEntry& entry = all.at(side == 0 ? match.first : match.second);
        entry.half_points +=
            is_played(match) ? score(index).half_points[side] : 2 * games_per_match();
        entry.met.insert(side == 0 ? match.second : match.first);
        if (is_played(match)) entry.moved_first[match.round] = side == 0;
      }
    }
    for (int player = 0; player < std::ssize(all); ++player) all[player].player = player;
    std::erase_if(all, [&](const SwissEntry& entry) { return is_withdrawn(entry.player); });
    std::ranges::sort(all, {}, [&](auto& entry) { return event.players[entry.player].seed; });
    return all;
  }
};

std::int64_t swiss_rounds(const EventSpec& spec, std::optional<std::int64_t> asked) {
  require(asked || !spec.stages.empty(), "-tournament swiss needs -rounds");
  const std::int64_t rounds = rounds_or(spec, asked, 0);
  const std::int64_t players = std::ssize(spec.players);
  if (const std::int64_t max = players - 1 + players % 2; rounds > max) {
    throw std::runtime_error(
        fmt::format("in {} rounds some of the {} players would meet twice; the most is {}", rounds,
                    players, max));
  }
  return rounds;
}

}  // namespace

EventFormat swiss_format() {
  return {.name = "swiss",
          .title = "Swiss",
          .flags = {"seeding"},
          .rounds = swiss_rounds,
          .scheduler = make_scheduler<Swiss>};
}

}  // namespace tiaojia::arena
