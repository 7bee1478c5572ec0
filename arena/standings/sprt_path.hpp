#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "arena/model/tally.hpp"
#include "arena/store/store.hpp"
#include "ratings/sprt.hpp"

namespace tiaojia::arena {

struct SprtPath {
  MatchTotals totals;
  ratings::SprtResult result;
  /// The games so far and their log-likelihood ratio, at up to 400 moments.
  std::vector<std::pair<std::int64_t, double>> points;
};

/// The event must have a test.
SprtPath sprt_path(Store& store, const EventRecord& event);

}  // namespace tiaojia::arena
