#pragma once

#include <span>

#include "engine/rules/candidates.hpp"

namespace tiaojia {

// Hands out a position's moves, the likeliest best first. The hash table's move comes before the
// others are made, since it often ends the search.
class MovePicker {
 public:
  // `space` must have room for every move.
  MovePicker(const Variant& variant, const ThreatTable& threats, const Position& position,
             Candidate* space)
      : variant_(variant),
        threats_(threats),
        position_(position),
        first_(space),
        next_(space),
        end_(space) {}

  // Does nothing unless the move is legal: another position may have the same key.
  void add_hash_move(Move move) {
    if (move.is_pass() || !contains(position_.own, move.from) ||
        !contains(destinations(variant_, position_, move.from), move.to)) {
      return;
    }
    hash_move_ = move;
    for_each_sparing(move.from, move.to, find_capture(variant_, position_, move.from, move.to),
                     [&](const Candidate& candidate) { *end_++ = candidate; });
  }

  // The caller must then give them their order.
  template <Moves Wanted>
  void add_others() {
    for_each_candidate<Wanted>(variant_, threats_, position_, [&](const Candidate& candidate) {
      const Move move = candidate.move;
      *end_ = candidate;
      end_ += move.from == hash_move_.from && move.to == hash_move_.to ? 0 : 1;
    });
  }

  bool empty() const { return next_ == end_; }
  const Candidate& next() {
    Candidate* best = next_;
    for (Candidate* other = next_ + 1; other != end_; ++other) {
      best = other->order > best->order ? other : best;
    }
    std::swap(*best, *next_);
    return *next_++;
  }

  std::span<Candidate> all() const { return {first_, end_}; }
  // Where the space that is still free begins.
  Candidate* end() const { return end_; }

 private:
  const Variant& variant_;
  const ThreatTable& threats_;
  const Position& position_;
  Move hash_move_{0, 0, no_point};  // no move is like this, not even a pass
  Candidate* first_;
  Candidate* next_;
  Candidate* end_;
};

}  // namespace tiaojia
