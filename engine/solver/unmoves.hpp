#pragma once

#include "engine/rules/moves.hpp"

// Generates a position's predecessors, in variants where no piece leaves the board.
//
// Any piece of the last mover may be the one that moved, and it may have converted enemies. The
// code first finds the pieces that it could have converted. It tries each subset of them: it gives
// them back to the enemy, and checks with find_capture that exactly those would be taken. Each
// subset that passes is combined with each empty point that the piece could have come from.
namespace tiaojia {

// The mover's pieces that a capture from `to` could have reached, had they been enemies.
inline Bitboard possibly_converted(const Variant& variant, Point to, Bitboard mover,
                                   Bitboard occupied) {
  Bitboard reached = bit(to);
  for (Bitboard wave = reached; wave != 0;) {
    Bitboard victims = 0;
    for (const Point point : PointsOf(wave)) {
      victims |= variant.patterns.match(point, mover, occupied, true);
    }
    wave = victims & mover & ~reached;
    reached |= wave;
    if (!variant.switches.chain) break;
  }
  return reached ^ bit(to);
}

// Calls visit(converted) for each set of pieces, possibly empty, that a move to `to` could have
// converted. `mover` and `other` are the pieces after the move.
template <typename Visit>
void for_each_past_capture(const Variant& variant, Point to, Bitboard mover, Bitboard other,
                           Visit visit) {
  const Bitboard possible = possibly_converted(variant, to, mover, mover | other);
  for (Bitboard converted = possible;; converted = (converted - 1) & possible) {
    const Capture capture =
        find_capture(variant, to, mover ^ converted, other | converted, [](Bitboard) {});
    const bool fits = capture.sparable == 0 ? capture.taken == converted
                                            : count(other) == 1 && (capture.sparable & other) != 0;
    if (fits && (other | converted) != 0) visit(converted);
    if (converted == 0) return;
  }
}

// Who made the last move: after an extra turn, the side that is to move again.
enum class LastMover { other_side, same_side };

// Calls visit(earlier) for each position from which that side has a move to `position`.
template <typename Visit>
void for_each_predecessor(const Variant& variant, const Position& position, LastMover last,
                          Visit visit) {
  const Switches& rules = variant.switches;
  const bool same_side = last == LastMover::same_side;
  const Bitboard mover = same_side ? position.own : position.enemy;
  const Bitboard other = position.occupied() ^ mover;
  for (const Point to : PointsOf(mover)) {
    const Bitboard origins = (variant.slides.reach(to, position.occupied()) |
                              (contains(rules.leap_line, to) ? rules.leap_from : 0)) &
                             ~position.occupied();
    for_each_past_capture(variant, to, mover, other, [&](Bitboard converted) {
      if (same_side != (rules.extra_turn && converted != 0)) return;
      for (const Point from : PointsOf(origins)) {
        const Position earlier{mover ^ converted ^ bit(to) ^ bit(from), other | converted};
        if ((rules.leap_from | rules.guarded) == 0 ||
            contains(destinations(variant, earlier, from), to)) {
          visit(earlier);
        }
      }
    });
  }
  const Position passed{mover, other};
  if (!same_side && other != 0 && may_pass(variant, passed) &&
      destinations(variant, passed, lowest(mover)) == 0) {
    visit(passed);
  }
}

}  // namespace tiaojia
