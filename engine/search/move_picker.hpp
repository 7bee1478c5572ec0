#pragma once

#include <vector>

#include "engine/rules/moves.hpp"
#include "engine/rules/threat_table.hpp"

namespace tiaojia {

// How well each move has done, by origin and destination.
using MoveHistory = std::array<std::array<std::int16_t, max_points>, max_points>;

struct Candidate {
  Bitboard taken;
  int order;
  Move move;
};

// Hands out a position's moves, the likeliest best first, and makes each kind only when it is
// reached: the hash table's move, captures by size, then quiet moves by their history.
class MovePicker {
 public:
  // `space` must have room for every move. Without a history, only captures are handed out.
  MovePicker(const Variant& variant, const ThreatTable& threats, const Position& position,
             Move hash_move, const MoveHistory* history, Candidate* space)
      : variant_(variant),
        threats_(threats),
        position_(position),
        history_(history),
        hash_move_(hash_move),
        next_(space),
        end_(space) {}

  // Null when there are no more.
  const Candidate* next() {
    while (next_ == end_) {
      if (stage_ == Stage::done) return nullptr;
      make_next_stage();
    }
    Candidate* best = next_;
    for (Candidate* other = next_ + 1; other != end_; ++other) {
      best = other->order > best->order ? other : best;
    }
    std::swap(*best, *next_);
    return next_++;
  }

  // Where the space that is still free begins.
  Candidate* end() const { return end_; }

 private:
  enum class Stage { hash_move, captures, quiet, done };
  static constexpr int order_per_piece = 1 << 16;

  void make_next_stage() {
    if (stage_ == Stage::hash_move) {
      add_hash_move();
      stage_ = Stage::captures;
    } else if (stage_ == Stage::captures) {
      add_captures();
      stage_ = history_ != nullptr ? Stage::quiet : Stage::done;
    } else {
      add_quiet_moves();
      stage_ = Stage::done;
    }
  }

  void add_hash_move() {
    if (hash_move_.is_pass() || !contains(position_.own, hash_move_.from) ||
        !contains(destinations(variant_, position_, hash_move_.from), hash_move_.to)) {
      hash_move_ = Move::pass();
      return;
    }
    add(hash_move_.from, hash_move_.to,
        find_capture(variant_, position_, hash_move_.from, hash_move_.to));
  }

  void add_captures() {
    const Bitboard threats = threats_.points(position_);
    if (threats == 0 && history_ == nullptr) return;
    for (const Point from : PointsOf(position_.own)) {
      Bitboard points = destinations(variant_, position_, from);
      if (from == hash_move_.from) points ^= bit(hash_move_.to);
      for (const Point to : PointsOf(points & threats)) {
        const Capture capture = find_capture(variant_, position_, from, to);
        if (capture.taken == 0) continue;
        points ^= bit(to);
        add(from, to, capture);
      }
      quiet_[from] = points;
    }
  }

  void add_quiet_moves() {
    for (const Point from : PointsOf(position_.own)) {
      for (const Point to : PointsOf(quiet_[from])) {
        *end_++ = {0, (*history_)[from][to], {from, to, no_point}};
      }
    }
    if (may_pass(variant_, position_) &&
        destinations(variant_, position_, lowest(position_.own)) == 0) {
      *end_++ = {0, 0, Move::pass()};
    }
  }

  void add(Point from, Point to, Capture capture) {
    const int order =
        count(capture.taken) * order_per_piece + (history_ != nullptr ? (*history_)[from][to] : 0);
    if (capture.sparable == 0) *end_++ = {capture.taken, order, {from, to, no_point}};
    for (const Point spared : PointsOf(capture.sparable)) {
      *end_++ = {capture.taken ^ bit(spared), order, {from, to, spared}};
    }
  }

  const Variant& variant_;
  const ThreatTable& threats_;
  const Position& position_;
  const MoveHistory* history_;
  Move hash_move_;
  Stage stage_ = Stage::hash_move;
  Candidate* next_;
  Candidate* end_;

  std::array<Bitboard, max_points> quiet_;
};

inline Position play(const Variant& variant, const Position& position, const Candidate& candidate) {
  const Move move = candidate.move;
  if (move.is_pass()) return play(variant, position, move);
  return apply(variant, position, move.from, move.to, candidate.taken);
}

}  // namespace tiaojia
