#pragma once

#include <utility>

#include "engine/rules/variant.hpp"

namespace tiaojia {

struct Capture {
  Bitboard taken = 0;
  Bitboard sparable = 0;  // if any, the mover must choose one of these taken pieces to stay
};

// What a piece arriving on `to` takes. `own` already has it there, and its origin empty.
// on_wave(points) is told each wave in turn.
template <typename OnWave>
Capture find_capture(const Variant& variant, Point to, Bitboard own, Bitboard enemy,
                     OnWave on_wave) {
  const Switches& rules = variant.switches;
  const auto carries = [&] { return rules.carry_last_two || count(enemy) != 2; };
  Capture capture;
  Bitboard wave = variant.patterns.match(to, own, enemy, carries());
  while (wave != 0) {
    if (wave == enemy && rules.spare_last) {
      if (!several(enemy)) break;
      capture.sparable = wave;
    }
    capture.taken |= wave;
    on_wave(wave);
    if (!rules.chain) break;
    own |= wave;
    enemy ^= wave;
    for (const Point converted : PointsOf(std::exchange(wave, 0))) {
      wave |= variant.patterns.match(converted, own, enemy, carries());
    }
  }
  return capture;
}

inline Capture find_capture(const Variant& variant, const Position& position, Point from,
                            Point to) {
  return find_capture(variant, to, position.own ^ bit(from) ^ bit(to), position.enemy,
                      [](Bitboard) {});
}

// The empty points on which a move might take every enemy piece, and so have to spare one.
inline Bitboard sparing_points(const Variant& variant, const Position& position) {
  if (!variant.switches.spare_last || !several(position.enemy)) return 0;
  if (variant.switches.chain) return ~position.occupied();
  Bitboard points = variant.patterns.takers(highest(position.enemy)) & ~position.occupied();
  for (Bitboard rest = position.enemy; rest != 0 && points != 0; rest &= rest - 1) {
    points &= variant.patterns.takers(lowest(rest));
  }
  return points;
}

}  // namespace tiaojia
