#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <vector>

#include "engine/rules/captures.hpp"

// The moves of a bare position. Repetition and the ply limit belong to Game.
namespace tiaojia {

class MoveList {
 public:
  // A move names an own piece, an empty point and perhaps an enemy piece: 64 points in all.
  static constexpr int capacity = 21 * 21 * 22;

  // NOLINTNEXTLINE(modernize-use-equals-default): "= default" would let MoveList{} clear 29 kB.
  MoveList() {}

  void push_back(Move move) {
    assert(size_ < capacity);
    moves_[size_++] = move;
  }
  int size() const { return size_; }
  bool empty() const { return size_ == 0; }
  Move operator[](int index) const { return moves_[index]; }
  const Move* begin() const { return moves_.data(); }
  const Move* end() const { return moves_.data() + size_; }
  bool contains(Move move) const { return std::find(begin(), end(), move) != end(); }

 private:
  int size_ = 0;
  std::array<Move, capacity> moves_;
};

// Where the mover's piece on `from` may go, the first-move ban aside.
inline Bitboard destinations(const Variant& variant, const Position& position, Point from) {
  const Switches& rules = variant.switches;
  Bitboard points = variant.slides.reach(from, position.occupied());
  if ((rules.leap_from | rules.guarded) != 0) [[unlikely]] {
    if (position.own == (rules.leap_from & bit(from))) points |= rules.leap_line;
    if ((variant.board.adjacent(from) & position.enemy) == 0) points &= ~rules.guarded;
  }
  return points & ~position.occupied();
}

// Whether the mover, should it be blocked, passes rather than loses.
inline bool may_pass(const Variant& variant, const Position& position) {
  const Bitboard traps = variant.switches.traps;
  return traps != 0 && count(position.own) == 1 && (position.own & traps) == 0;
}

// The start's board at ply 0, whichever colour begins.
inline bool is_banned_start(const Variant& variant, const Position& position) {
  return position.ply == 0 && !variant.switches.first_move_block &&
         position.pieces(Side::x) == variant.start.pieces(Side::x) &&
         position.pieces(Side::o) == variant.start.pieces(Side::o);
}

// The position after a move from `from` to `to` that takes `taken`.
inline Position apply(const Variant& variant, const Position& position, Point from, Point to,
                      Bitboard taken) {
  const Bitboard own =
      (position.own ^ bit(from) ^ bit(to)) | (variant.switches.convert ? taken : 0);
  const Bitboard enemy = position.enemy ^ taken;
  if (variant.switches.extra_turn && taken != 0)
    return {own, enemy, position.ply + 1, position.side};
  return {enemy, own, position.ply + 1, opponent(position.side)};
}

// The pieces that a legal move takes.
inline Bitboard taken_by(const Variant& variant, const Position& position, Move move) {
  if (move.is_pass()) return 0;
  const Bitboard taken = find_capture(variant, position, move.from, move.to).taken;
  return move.spared == no_point ? taken : taken ^ bit(move.spared);
}

// The position after a legal move.
inline Position play(const Variant& variant, const Position& position, Move move) {
  if (move.is_pass())
    return {position.enemy, position.own, position.ply + 1, opponent(position.side)};
  return apply(variant, position, move.from, move.to, taken_by(variant, position, move));
}

// Calls visit(move) for each move of the pieces on `origins`, the first-move ban aside.
template <typename Visit>
void for_each_move(const Variant& variant, const Position& position, Visit visit,
                   Bitboard origins = ~Bitboard{0}) {
  if (position.enemy == 0) return;
  const Bitboard sparing = sparing_points(variant, position);
  Bitboard reached = 0;
  for (const Point from : PointsOf(position.own & origins)) {
    const Bitboard points = destinations(variant, position, from);
    reached |= points;
    for (const Point to : PointsOf(points & ~sparing)) visit(Move{from, to, no_point});
    for (const Point to : PointsOf(points & sparing)) {
      const Bitboard sparable = find_capture(variant, position, from, to).sparable;
      if (sparable == 0) visit(Move{from, to, no_point});
      for (const Point spared : PointsOf(sparable)) visit(Move{from, to, spared});
    }
  }
  if (reached == 0 && may_pass(variant, position)) visit(Move::pass());
}

// Whether for_each_move would find anything.
inline bool can_move(const Variant& variant, const Position& position) {
  if (position.enemy == 0) return false;
  for (const Point from : PointsOf(position.own)) {
    if (destinations(variant, position, from) != 0) return true;
  }
  return may_pass(variant, position);
}

MoveList legal_moves(const Variant& variant, const Position& position);
// The same on the heap, for callers that recurse: a MoveList takes 29 kB of the stack.
std::vector<Move> legal_move_vector(const Variant& variant, const Position& position);
// Whether the move is one of those, without making the others. Its points must be on the board.
bool is_legal(const Variant& variant, const Position& position, Move move);

// The pieces that a legal move takes, wave by wave.
std::vector<Bitboard> capture_waves(const Variant& variant, const Position& position, Move move);

// One of the legal moves, of which there must be some, each as likely as any other.
Move random_move(const Variant& variant, const Position& position, Random& random);

constexpr int max_perft_depth = 64;
// The number of move sequences of the given length.
std::uint64_t perft(const Variant& variant, const Position& position, int depth);

}  // namespace tiaojia
