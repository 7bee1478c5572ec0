#pragma once

#include <string>
#include <vector>

#include "arena/model/tally.hpp"

namespace tiaojia::arena {

/// What two players of a table scored against each other.
struct Encounter {
  int player = 0;
  int opponent = 0;
  Tally tally{};  ///< The player's.
};

struct PointsRow {
  int player = 0;
  std::string name{};
  double free_points = 0;  ///< For byes and walkovers; given.
  int stage = 0;           ///< In a knockout, the round that it reached; given.
  Tally tally{};
  double points = 0;
  double direct = 0;            ///< Against those with the same points, if all of them have met.
  double sonneborn_berger = 0;  ///< The opponents' points, each times the share won from it.
  double buchholz = 0;          ///< The opponents' points.
  int rank = 0;                 ///< From 1. Those who are level in everything share it.
};

/// Best first. `rows` have their first four members, and each encounter is given once. A knockout
/// is ranked by `stage` alone.
std::vector<PointsRow> ranked_by_points(std::vector<PointsRow> rows,
                                        const std::vector<Encounter>& encounters);

std::string points_text(const std::vector<PointsRow>& table);
std::string points_json(const std::vector<PointsRow>& table);

}  // namespace tiaojia::arena
