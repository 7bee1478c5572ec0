#include <fmt/format.h>

#include "arena/schedulers/formats.hpp"
#include "arena/schedulers/pairing_scheduler.hpp"
#include "ratings/placing.hpp"

namespace tiaojia::arena {
namespace {

/// The first player meets the most informative opponents until its rating is precise enough.
class Placement : public PairingScheduler {
 public:
  Placement(EventRecord& record, History history)
      : PairingScheduler(record), history_(std::move(history)) {}

  void advance() override {
    // Another opponent can take the place of one that has dropped out.
    for (std::size_t index = 0; index < event.pairings.size(); ++index) {
      const Match& match = event.pairings[index];
      if (score(index).games < games_per_match() &&
          event.players[std::max(match.first, match.second)].absent)
        supersede(index);
    }
    if (event.players[0].can_play() &&
        std::ranges::count_if(event.players, &Participant::can_play) > 1)
      PairingScheduler::advance();
  }

  std::string size_text() const override {
    return fmt::format("Until the error is {:g} Elo", event.format.wanted_error);
  }

  Summary summary(bool finished) const override {
    if (!finished) return {};
    const RatedField field = history_.rated_field();
    const double wanted = event.format.wanted_error;
    if (field.indexes[0] && field.list.players()[*field.indexes[0]].error95 <= wanted) return {};
    return {{fmt::format(
        "the error is not yet {:g} Elo: the newcomer is outside the range of the listed "
        "players, or -rounds ran out",
        wanted)}};
  }

 private:
  std::vector<Match> next_matches() override {
    const std::int64_t room = event.rounds() - std::ssize(event.pairings);
    if (room <= 0) return {};
    const RatedField field = history_.rated_field();
    ratings::Placing placing{.newcomer = field.indexes[0],
                             .games = planned_games({}),
                             .match_games = static_cast<int>(games_per_match()),
                             .wanted_error = event.format.wanted_error};
    std::vector<int> players;
    for (int player = 1; player < std::ssize(event.players); ++player) {
      if (!event.players[player].can_play() || !field.is_linked(player)) continue;
      placing.opponents.push_back(*field.indexes[player]);
      players.push_back(player);
    }
    std::vector<Match> next;
    for (const int round = next_round();
         const int chosen : placing_opponents(field.list, placing)) {
      if (std::ssize(next) == room) break;
      Match& match =
          next.emplace_back(Match{round, static_cast<int>(next.size()), 0, 0, players[chosen]});
      if ((event.pairings.size() + match.board) % 2 == 1) std::swap(match.first, match.second);
    }
    return next;
  }

  /// The newcomer must not meet an opening twice.
  std::int64_t openings_of(std::size_t match) const override {
    return static_cast<std::int64_t>(match);
  }

  History history_;
};

}  // namespace

EventFormat placement_format() {
  return {.name = "placing",
          .title = "Placing",
          .command = "place",
          .flags = {"error"},
          .is_strict = true,
          .has_spare_opponents = true,
          .report = EventFormat::Report::whole_list,
          .leaders = [](const Format&) { return 1; },
          .rounds = [](const EventSpec& spec, auto asked) { return rounds_or(spec, asked, 5000); },
          .scheduler = make_scheduler<Placement>};
}

}  // namespace tiaojia::arena
