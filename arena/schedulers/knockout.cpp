#include <algorithm>
#include <bit>
#include <map>

#include "arena/base/errors.hpp"
#include "arena/base/unicode.hpp"
#include "arena/schedulers/formats.hpp"
#include "arena/schedulers/pairing_scheduler.hpp"

namespace tiaojia::arena {
namespace {

class Knockout : public PairingScheduler {
 public:
  using PairingScheduler::PairingScheduler;

  bool may_grow() const override {
    const std::vector<Tie> ties = latest_ties();
    return has_open_games() || ties.size() != 1 || !winner_of(ties[0]);
  }

  void hand_over(int replaced, int successor) override {
    if (!event.pairings.empty() && !copy_matches(replaced, successor, next_round() - 1))
      throw RefusedChange("that player is out, and later rounds have been paired",
                          "Start a new event");
  }

  void require_room_for(int player) const override {
    if (has_passed_over(player))
      throw std::runtime_error("the knockout has gone on without " +
                               printable(event.players[player].label));
  }

  void describe(std::vector<PointsRow>& rows) const override {
    const std::vector<int> reached = rounds_reached();
    for (PointsRow& row : rows) row.stage = reached.at(row.player);
  }

  std::string page_json() const override { return rounds_json(rounds_reached()); }

 private:
  /// The two players of one board, over all legs.
  struct Tie {
    Match match;
    std::array<std::int64_t, 2> half_points{};
  };

  std::vector<Match> next_matches() override {
    if (event.pairings.empty()) return first_round();
    std::vector<Match> next;
    std::vector<int> winners;
    for (const Tie& tie : latest_ties()) {
      if (const auto winner = winner_of(tie)) {
        winners.push_back(*winner);
        continue;
      }
      Match& playoff = next.emplace_back(tie.match);
      if (++playoff.leg % 2 == 1) std::swap(playoff.first, playoff.second);
    }
    if (!next.empty()) return next;
    for (std::size_t i = 0; i + 1 < winners.size(); i += 2) {
      const auto [better, worse] = std::minmax(winners[i], winners[i + 1]);
      next.push_back({next_round(), static_cast<int>(i / 2), 0, better, worse});
    }
    return next;
  }

  std::int64_t matches_to_come() const override {
    return std::ssize(event.pairings.empty() ? std::vector<Tie>(event.players.size())
                                             : latest_ties()) -
           1;
  }

  std::int64_t openings_of(std::size_t match) const override {
    return event.pairings[match].round * (event.format.playoffs + 1) + event.pairings[match].leg;
  }

  std::vector<Match> first_round() const {
    // The best two can meet only in the final, the best four only in the round before, and so on.
    std::vector<int> seeds = {0};
    while (seeds.size() < event.players.size()) {
      std::vector<int> doubled;
      for (const int seed : seeds)
        doubled.insert(doubled.end(), {seed, 2 * static_cast<int>(seeds.size()) - 1 - seed});
      seeds = std::move(doubled);
    }
    std::vector<Match> first;
    for (std::size_t i = 0; i + 1 < seeds.size(); i += 2) {
      first.push_back({0, static_cast<int>(i / 2), 0, seeds[i],
                       seeds[i + 1] < std::ssize(event.players) ? seeds[i + 1] : Match::bye});
    }
    return first;
  }

  std::vector<Tie> ties_of(int round) const {
    std::map<int, Tie> by_board;
    for (std::size_t index = 0; index < event.pairings.size(); ++index) {
      const Match& match = event.pairings[index];
      if (match.round != round || match.superseded) continue;
      Tie& tie = by_board.try_emplace(match.board, Tie{match}).first->second;
      tie.match.leg = match.leg;
      const int turned = match.first == tie.match.first ? 0 : 1;
      for (const int side : {0, 1})
        tie.half_points[side ^ turned] += score(index).half_points[side];
    }
    std::vector<Tie> ties;
    ties.reserve(by_board.size());
    for (const auto& [board, tie] : by_board) ties.push_back(tie);
    return ties;
  }

  std::vector<Tie> latest_ties() const { return ties_of(next_round() - 1); }

  /// Nothing if a play-off is due.
  std::optional<int> winner_of(const Tie& tie) const {
    const Match& match = tie.match;
    if (match.second == Match::bye || is_withdrawn(match.second)) return match.first;
    return is_withdrawn(match.first) ? match.second : winner_by_score(tie);
  }

  std::optional<int> winner_by_score(const Tie& tie) const {
    const Match& match = tie.match;
    if (tie.half_points[0] != tie.half_points[1])
      return tie.half_points[0] > tie.half_points[1] ? match.first : match.second;
    if (match.leg < event.format.playoffs) return std::nullopt;
    return event.players[match.first].seed < event.players[match.second].seed ? match.first
                                                                              : match.second;
  }

  /// Whether later rounds were paired without the player, although it had not lost its match.
  bool has_passed_over(int player) const {
    const auto has_it = [&](const Match& match) {
      return !match.superseded && (match.first == player || match.second == player);
    };
    const auto last = std::find_if(event.pairings.rbegin(), event.pairings.rend(), has_it);
    if (last == event.pairings.rend() || last->round == next_round() - 1) return false;
    return score(event.pairings.rend() - last - 1).games < games_per_match() ||
           std::ranges::any_of(
               ties_of(last->round),
               [&](const Tie& tie) {
                 return has_it(tie.match) && winner_by_score(tie).value_or(player) == player;
               });
  }

  std::vector<int> rounds_reached() const {
    std::vector<int> reached(event.players.size());
    for (const Match& match : event.pairings) {
      for (const int player : {match.first, match.second}) {
        if (player != Match::bye) reached.at(player) = std::max(reached[player], match.round + 1);
      }
    }
    for (const Tie& tie : has_open_games() ? std::vector<Tie>() : latest_ties()) {
      if (const auto winner = winner_of(tie)) ++reached[*winner];
    }
    return reached;
  }
};

std::int64_t knockout_rounds(const EventSpec& spec, std::optional<std::int64_t> asked) {
  if (spec.stages.empty()) {
    if (asked)
      throw UsageError(
          "a knockout takes no -rounds, since they follow from its players; -games sets a match's "
          "length");
    return std::bit_width(spec.players.size() - 1);
  }
  if (std::ranges::count(spec.players, false, &Participant::replaced) != spec.stages[0].players)
    throw RefusedChange("a knockout takes no further players");
  return spec.rounds();
}

}  // namespace

EventFormat knockout_format() {
  return {.name = "knockout",
          .title = "Knockout",
          .flags = {"playoffs", "seeding"},
          .rounds = knockout_rounds,
          .scheduler = make_scheduler<Knockout>};
}

}  // namespace tiaojia::arena
