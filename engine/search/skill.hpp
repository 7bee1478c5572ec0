#pragma once

#include <array>
#include <cstdint>

#include "engine/search/strategy.hpp"

namespace tiaojia {

// What a Skill below the full one takes from the search. Nodes, not time, so that it repeats.
struct Handicap {
  std::uint64_t nodes;
  int noise;
};

// Chosen so that the steps are about equal in Elo: see docs/strength.md.
constexpr std::array<Handicap, full_skill> handicaps{{
    {60, 3000}, {60, 1500}, {60, 1000}, {60, 750},  {60, 560},  {80, 440},  {100, 350},
    {130, 280}, {170, 220}, {230, 180}, {320, 140}, {450, 110}, {650, 90},  {1000, 70},
    {1600, 50}, {2600, 35}, {4500, 20}, {8000, 10}, {16000, 5}, {40000, 2},
}};

}  // namespace tiaojia
