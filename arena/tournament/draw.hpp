#pragma once

#include <array>
#include <functional>
#include <optional>

#include "arena/model/event_settings.hpp"
#include "arena/model/fixture.hpp"
#include "arena/standings/points.hpp"

namespace tiaojia::arena {

/// The meetings of an event that is drawn as its results come in, and how they stand. They are
/// stored with the event, so a round that was drawn stays as it is whatever is edited later. Their
/// games are numbered in the order of the list.
class Draw {
 public:
  /// For placing: the first player's next opponents.
  using Chooser = std::function<std::vector<int>()>;

  /// `withdrawn` and `seeds` have a place for each player.
  Draw(const Format& format, int variants, std::int64_t rounds, std::vector<bool> withdrawn,
       std::vector<int> seeds, const std::vector<Meeting>& meetings);

  const std::vector<Meeting>& meetings() const { return meetings_; }
  std::int64_t pairs() const { return std::ssize(played_) * variants_ * pairs_per_variant(); }
  /// None for a meeting of a withdrawn player.
  std::vector<Fixture> games_of_pair(std::int64_t pair) const;

  void add_result(std::int64_t number, GameResult result);
  /// Draws what the results so far allow.
  void advance(const Chooser& choose = {});
  /// Gives the newcomer, who has the last place, the meetings of a withdrawn player. In a knockout
  /// that is only the latest round's; false if it is not in that.
  bool hand_over(int old_player);

  /// For a knockout: whether it has gone on without a player that no result has put out of it.
  bool has_passed_over(int player) const;
  bool is_over() const { return over_; }
  /// Those that count, with as many to come as are certain.
  std::int64_t planned_games() const;
  /// Sets a row's `free_points` and `stage`.
  void describe(std::vector<PointsRow>& rows) const;

 private:
  struct Score {
    std::array<std::int64_t, 2> half_points{};
    std::int64_t games = 0;
  };
  /// A knockout's two players on one board, over all legs.
  struct Tie {
    Meeting meeting;
    std::array<std::int64_t, 2> half_points{};
  };

  std::int64_t pairs_per_variant() const { return (format_.games + 1) / 2; }
  std::int64_t games_per_meeting() const { return std::int64_t{format_.games} * variants_; }
  int next_round() const;
  int present_players() const;
  bool is_played(const Meeting& meeting) const;
  void add(const Meeting& meeting);
  std::vector<Meeting> next_swiss_round() const;
  std::vector<Meeting> first_knockout_round() const;
  std::vector<Meeting> next_knockout_meetings() const;
  std::vector<Tie> ties_of(int round) const;
  std::vector<Tie> latest_ties() const { return ties_of(next_round() - 1); }
  /// Nothing if a play-off is due.
  std::optional<int> winner_of(const Tie& tie) const;
  /// The same, whoever has withdrawn.
  std::optional<int> winner_by_score(const Tie& tie) const;

  Format format_;
  int variants_;
  std::int64_t rounds_;
  std::vector<bool> withdrawn_;
  std::vector<int> seeds_;
  std::vector<Meeting> meetings_;
  std::vector<Score> scores_;        ///< Of each meeting.
  std::vector<std::size_t> played_;  ///< The meetings that are no byes, and so have numbers.
  std::int64_t open_games_ = 0;
  bool over_ = false;
};

}  // namespace tiaojia::arena
