#pragma once

#include <array>
#include <vector>

#include "engine/rules/board.hpp"
#include "engine/rules/position.hpp"
#include "engine/rules/switches.hpp"

namespace tiaojia {

// A turn or reflection of the board under which the rules are the same.
struct Symmetry {
  std::array<Point, max_points> image{};

  Bitboard operator()(Bitboard points) const {
    Bitboard result = 0;
    for (const Point point : PointsOf(points)) result |= bit(image[point]);
    return result;
  }
  Position operator()(Position position) const {
    position.own = (*this)(position.own);
    position.enemy = (*this)(position.enemy);
    return position;
  }
};

// Those that keep the lines and every set of points that a switch names. The identity is first.
std::vector<Symmetry> find_symmetries(const Board& board, const Switches& switches);

}  // namespace tiaojia
