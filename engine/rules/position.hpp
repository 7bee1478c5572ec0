#pragma once

#include <cstdint>

#include "engine/rules/bitboard.hpp"
#include "engine/support/random.hpp"

namespace tiaojia {

// x is player 1 (black) and o is player 2 (white).
enum class Side : std::uint8_t { x, o };

constexpr Side opponent(Side side) { return side == Side::x ? Side::o : Side::x; }

// The pieces are kept as the mover's and the other side's, since no rule depends on colour.
struct Position {
  Bitboard own = 0;
  Bitboard enemy = 0;
  int ply = 0;
  Side side = Side::x;

  constexpr Bitboard occupied() const { return own | enemy; }
  constexpr Bitboard pieces(Side of) const { return of == side ? own : enemy; }

  // Equal but for the ply: what the repetition rule compares.
  constexpr bool repeats(const Position& other) const {
    return own == other.own && enemy == other.enemy && side == other.side;
  }
  constexpr std::uint64_t hash() const {
    return scramble(own * 0x9E3779B97F4A7C15 + scramble(enemy) + static_cast<int>(side));
  }
  constexpr bool operator==(const Position&) const = default;
};

// Has no initialisers, so that making a move list costs nothing.
struct Move {
  Point from;
  Point to;
  Point spared;  // the enemy piece that the mover leaves, or no_point where there is no choice

  static constexpr Move pass() { return {no_point, no_point, no_point}; }
  constexpr bool is_pass() const { return from == no_point; }
  constexpr bool operator==(const Move&) const = default;
};

}  // namespace tiaojia
