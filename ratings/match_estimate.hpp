#pragma once

#include <string_view>

#include "ratings/outcomes.hpp"

namespace tiaojia::ratings {

// Whether the counts vary enough for the normal approximation to mean anything.
enum class Spread { varied, no_games, all_won, all_lost, all_level, all_alike };

// What a two-player match says of the first player, by fishtest's formulas. Always finite.
struct MatchEstimate {
  double score = 0;  // 0 to 1
  double elo = 0;
  double elo_lower = 0;  // the 95% interval
  double elo_upper = 0;
  double elo_error95 = 0;  // half of that interval
  double los = 0;          // likelihood of superiority, 0 to 1
  double nelo = 0;
  double nelo_error95 = 0;

  Spread spread = Spread::varied;
  // The interval to show to people; never of zero width. It is the one above, unless that has
  // collapsed (all won, or nothing but draws): then it is a bound that needs no variance.
  double shown_lower = 0;
  double shown_upper = 0;
  // Likewise for `los`, which claims certainty after one won pair.
  double shown_los = 0;

  double shown_error95() const { return (shown_upper - shown_lower) / 2; }
};

MatchEstimate estimate_match(Counts counts);
MatchEstimate estimate_match(WeightedCounts counts);

// A sentence that explains the numbers of such a match; empty for Spread::varied.
std::string_view remark(Spread spread);

}  // namespace tiaojia::ratings
