#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "ratings/rating_list.hpp"

namespace tiaojia::ratings {

struct Placing {
  std::optional<Index> newcomer{};  ///< In the list, once it has played.
  std::vector<Index> opponents{};
  std::int64_t games = 0;  ///< That it has played.
  int match_games = 2;
  double wanted_error = 30;
};

/// A newcomer's next matches, as indexes among the opponents. None once its error is small enough,
/// or it has won, or lost, every game against the end of the list.
std::vector<int> placing_opponents(const RatingList& list, const Placing& placing);

}  // namespace tiaojia::ratings
