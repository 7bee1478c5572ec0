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
    {60, 3000}, {65, 807},  {90, 405},  {130, 275}, {165, 228}, {195, 201}, {230, 180},
    {260, 162}, {300, 145}, {345, 132}, {390, 122}, {445, 111}, {520, 101}, {625, 90},
    {780, 79},  {995, 68},  {1400, 55}, {2000, 41}, {3600, 22}, {6700, 12},
}};

}  // namespace tiaojia
