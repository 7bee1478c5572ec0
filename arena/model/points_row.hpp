#pragma once

#include <string>

#include "arena/model/tally.hpp"

namespace tiaojia::arena {

/// A player in an event's standings.
struct PointsRow {
  int player = 0;
  std::string name{};
  double free_points = 0;  ///< For byes and walkovers; given.
  int stage = 0;           ///< In a knockout, the round that it reached; given.
  int free_rounds = 0;     ///< In a Swiss, its byes and walkovers; given.
  int missed_rounds = 0;   ///< In a Swiss, those before it joined; given.
  Tally tally{};
  double points = 0;
  double direct = 0;            ///< Against those with the same points, if all of them have met.
  double sonneborn_berger = 0;  ///< The opponents' points, each times the share won from it.
  double buchholz = 0;          ///< The opponents' points.
  int rank = 0;                 ///< From 1. Those who are level in everything share it.
  std::string label{};          ///< Of the version that plays, where `name` is an entrant's.
  std::string version{};
};

}  // namespace tiaojia::arena
