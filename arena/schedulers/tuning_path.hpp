#pragma once

#include <array>
#include <map>

#include "arena/model/event_settings.hpp"

namespace tiaojia::arena {

/// A tuning by SPSA (Spall, 1992). In each round the engine plays itself. One side has every option
/// shifted in a random direction, and the other side has the opposite shifts. The values then step
/// towards the winner's. The path depends only on the results, not on their order of arrival, so
/// nothing else is stored.
class TuningPath {
 public:
  /// One for each of options().
  using Values = std::vector<double>;

  /// `round_games` is even, and in each pair the first game has the odd number.
  TuningPath(std::vector<TunedOption> options, const Values& start, std::int64_t rounds,
             std::int64_t round_games, std::uint64_t seed);

  const std::vector<TunedOption>& options() const { return options_; }
  std::int64_t rounds() const { return rounds_; }
  /// The number of complete rounds before the first incomplete round.
  std::int64_t rounds_done() const { return std::ssize(path_) - 1; }
  /// Round n uses the values after round n - lag(), so this many rounds can be played at once.
  std::int64_t lag() const { return lag_; }

  /// For player 1 and player 2 of a game; nothing until the results that it depends on are in.
  std::optional<std::array<NamedValues, 2>> options_in_game(std::int64_t number) const;
  void add_result(std::int64_t number, GameResult result);

  /// From 0, the start, to rounds_done(); not rounded.
  Values values_after(std::int64_t round) const;
  /// The mean of the later half of the path, which is far steadier than its end; rounded.
  NamedValues best() const;

 private:
  struct Outcome {
    std::int64_t games = 0;
    std::int64_t lead = 0;  ///< Wins minus losses of the side that was shifted by +direction().
  };

  int direction(std::int64_t round, std::size_t option) const;
  double shift(std::int64_t round, std::size_t option) const;
  void step(const Outcome& outcome);

  std::vector<TunedOption> options_;
  std::int64_t rounds_;
  std::int64_t round_games_;
  std::int64_t lag_;
  std::uint64_t seed_;
  /// The values after each round, as fractions of their ranges.
  std::vector<Values> path_;
  Values later_half_sums_;
  std::map<std::int64_t, Outcome> open_rounds_;
  double squared_results_ = 0;
};

/// As the engine is given it.
std::string option_value_text(const TunedOption& option, double value);

/// A line for each option: its range, the values at up to `columns` rounds, and the best.
std::string tuning_path_text(const TuningPath& path, int columns);
/// {"params", "path", "command"}, with at most a hundred steps of the path.
std::string tuning_json(const TuningPath& path, const std::string& test_command);

}  // namespace tiaojia::arena
