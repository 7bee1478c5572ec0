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
    {60, 3000}, {60, 1100}, {85, 420},  {145, 255}, {200, 200}, {240, 173}, {280, 155},
    {320, 140}, {360, 128}, {410, 118}, {460, 109}, {520, 102}, {590, 95},  {670, 88},
    {790, 80},  {960, 72},  {1200, 61}, {1600, 50}, {2600, 35}, {6700, 12},
}};

}  // namespace tiaojia
