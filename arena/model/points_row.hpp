#pragma once

#include <string>

#include "arena/model/tally.hpp"

namespace tiaojia::arena {

/// A player in an event's standings.
struct PointsRow {
  int player = 0;
  std::string name{};
  double free_points = 0;  ///< For byes and walkovers. Set by the scheduler, like the next three.
  int stage = 0;           ///< In a knockout, the round that the player reached.
  int free_rounds = 0;     ///< In a Swiss, the player's byes and walkovers.
  int missed_rounds = 0;   ///< In a Swiss, the rounds before the player joined.
  Tally tally{};
  double points = 0;
  double direct = 0;  ///< Points against the players tied on points, if all of them have met.
  double sonneborn_berger = 0;  ///< The opponents' points, each times the share won from it.
  double buchholz = 0;          ///< The opponents' points.
  int rank = 0;                 ///< From 1. Those who are level in everything share it.
  std::string label{};  ///< The label of the version that plays, if `name` is an entrant's name.
  std::string version{};
};

}  // namespace tiaojia::arena
