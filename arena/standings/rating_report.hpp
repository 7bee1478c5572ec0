#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "arena/model/tally.hpp"
#include "arena/standings/results.hpp"
#include "ratings/rating_list.hpp"

namespace tiaojia::arena {

/// A crosstable grows with the square of the players.
inline constexpr std::size_t max_crosstable_players = 500;

struct ReportOptions {
  std::vector<std::pair<std::string, double>> anchors{};
  std::optional<double> advantage{};  ///< In Elo; fitted if not given.
  /// Pairs of players whose difference is wanted.
  std::vector<std::pair<std::string, std::string>> comparisons{};
  /// A list of more players gets no crosstable.
  std::size_t crosstable_players = 100;
  bool each_variant = true;  ///< Whether several variants get a list each, too.
  bool latest = false;  ///< All games count, but only the newest version of each name is listed.
};

struct RatedPlayer {
  std::string name;
  ratings::PlayerRating rating;  ///< Its `next` is a place in the same list.
  Tally tally;
  std::int64_t forfeits = 0;
  int rank = 0;  ///< From 1, and shared by equal ratings.
};

struct RatedVariant {
  std::string name;
  ratings::Advantage advantage;
  Tally first_player;
};

struct Comparison {
  std::string player;
  std::string other;
  std::optional<ratings::Difference> difference;  ///< Nothing if no games link the two.
};

/// One fit of some games.
struct Standings {
  std::vector<RatedPlayer> players;  ///< By group, and best first in each.
  std::vector<RatedVariant> variants;
  std::vector<ratings::Reference> references;  ///< By group.
  /// The results of the row's player against the column's, in the order of `players`; or empty.
  std::vector<std::vector<Tally>> crosstable;
  std::vector<Comparison> comparisons;
  std::int64_t games = 0;
  std::int64_t pairs = 0;
  std::int64_t copies = 0;  ///< Games that repeat an earlier one.
  bool advantage_given = false;
  std::map<std::string, std::string> versions;  ///< Of the players that have a version=.
  std::vector<std::string> version_notes;

  std::string version_of(const std::string& player) const {
    return versions.contains(player) ? versions.at(player) : "";
  }
};

struct RatingReport {
  Standings overall;
  std::vector<Standings> by_variant;  ///< Empty unless there are several variants.
  SkippedGames skipped;
  std::vector<std::string> namesakes{};  ///< See notes_on_namesakes().
};

/// Works for any results, and for none. Throws if the options name a player without games.
RatingReport rate(Results results, const ReportOptions& options = {});

/// Whether any rating is only a bound because of a clean sweep. `bounds_note` explains the marks.
bool has_bounds(const Standings& standings);
inline constexpr std::string_view bounds_note =
    "A clean sweep gives only a bound: >= at least, <= at most, ~ between two sweeps.";

/// Says how each listed player differs from its previous version, unless version= shows it.
std::vector<std::string> notes_on_namesakes(const Standings& standings, const Results& results);

/// Sentences that say how to read the list: its reference, advantage, bounds, groups and copies.
std::vector<std::string> notes_on(const Standings& standings);

/// The table of players alone, as shown during an event.
std::string standings_table(const Standings& standings);
/// All of the report but the skipped games, for a terminal.
std::string ratings_text(const RatingReport& report);
/// The formats of `ratings -json` and `-csv`, which docs/ratings.md describes.
std::string ratings_json(const RatingReport& report);
std::string ratings_csv(const RatingReport& report);

}  // namespace tiaojia::arena
