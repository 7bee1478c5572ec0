#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "ratings/rating_list.hpp"

namespace tiaojia::arena {

struct Placing {
  std::optional<ratings::Index> newcomer{};  ///< In the list, once it has played.
  std::vector<ratings::Index> opponents{};
  std::int64_t games = 0;  ///< That it has played.
  int meeting_games = 2;
  double wanted_error = 30;
};

/// A newcomer's next meetings, as places among the opponents. None once its error is small enough,
/// or it has swept, or been swept by, the end of the list.
std::vector<int> placing_opponents(const ratings::RatingList& list, const Placing& placing);

}  // namespace tiaojia::arena
