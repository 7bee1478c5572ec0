#pragma once

#include <array>

#include "engine/rules/variant.hpp"

namespace tiaojia {

// Narrows down where a capture can happen, so that most moves need no closer look.
//
// A pattern needs two pieces besides the one that arrives. The patterns of each point are dealt
// into lanes; a piece sets, in each lane, the points whose pattern it is the first or the second
// piece of. Points of a board with more than 32 share a bit, which only lets more through.
class ThreatTable {
 public:
  explicit ThreatTable(const Variant& variant);

  // Includes every empty point on which an arriving piece of the mover would take something.
  Bitboard points(const Position& position) const {
    Lanes helpers{};
    Roles victims{};
    for (const Point piece : PointsOf(position.own)) merge(helpers, as_helper_[piece]);
    for (const Point piece : PointsOf(position.enemy)) {
      merge(victims.beside_helper, as_victim_[piece].beside_helper);
      merge(victims.carried, as_victim_[piece].carried);
    }
    std::uint32_t found = 0;
    for (int lane = 0; lane < lanes; ++lane) found |= helpers[lane] & victims.beside_helper[lane];
    for (int lane = 0; lane < lanes / 2; ++lane) {
      found |= victims.carried[lane] & victims.carried[lane + lanes / 2];
    }
    return (found | Bitboard{found} << 32) & ~position.occupied();
  }

 private:
  static constexpr int lanes = 8;
  using Lanes = std::array<std::uint32_t, lanes>;
  struct Roles {
    Lanes beside_helper;
    Lanes carried;  // a carry's first victim in the lower half, its second in the upper
  };

  static void merge(Lanes& into, const Lanes& from) {
    for (int lane = 0; lane < lanes; ++lane) into[lane] |= from[lane];
  }

  std::array<Lanes, max_points> as_helper_{};
  std::array<Roles, max_points> as_victim_{};
};

}  // namespace tiaojia
