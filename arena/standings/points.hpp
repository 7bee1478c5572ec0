#pragma once

#include <string>
#include <vector>

#include "arena/model/points_row.hpp"

namespace tiaojia::arena {

/// What two players of a table scored against each other.
struct Encounter {
  int player = 0;
  int opponent = 0;
  Tally tally{};  ///< The player's.
};

/// Best first. `rows` come with the members that the scheduler sets. Give each encounter only once.
/// A knockout is ranked by `stage` alone.
std::vector<PointsRow> ranked_by_points(std::vector<PointsRow> rows,
                                        const std::vector<Encounter>& encounters);

std::string points_text(const std::vector<PointsRow>& table);
std::string points_json(const std::vector<PointsRow>& table);

}  // namespace tiaojia::arena
