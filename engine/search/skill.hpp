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
    {60, 3000}, {60, 1100}, {70, 650},  {85, 420},  {115, 310}, {145, 255}, {170, 224},
    {195, 202}, {220, 185}, {245, 171}, {270, 158}, {300, 146}, {335, 135}, {380, 124},
    {440, 112}, {530, 100}, {680, 86},  {960, 70},  {1800, 45}, {6700, 12},
}};

}  // namespace tiaojia
