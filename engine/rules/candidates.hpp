#pragma once

#include "engine/rules/moves.hpp"
#include "engine/rules/threat_table.hpp"

// Moves together with what they take, for code that sorts moves before it plays them.
namespace tiaojia {

struct Candidate {
  Bitboard taken;
  int order;  // higher is likelier to be best
  Move move;
};

inline Candidate candidate_of(const Variant& variant, const Position& position, Move move) {
  return {taken_by(variant, position, move), 0, move};
}

// Calls visit(candidate) once, or once for each piece that the move may spare.
template <typename Visit>
void for_each_sparing(Point from, Point to, Capture capture, Visit visit) {
  if (capture.sparable == 0) visit(Candidate{capture.taken, 0, {from, to, no_point}});
  for (const Point spared : PointsOf(capture.sparable)) {
    visit(Candidate{capture.taken ^ bit(spared), 0, {from, to, spared}});
  }
}

enum class Moves { captures, all };

// Calls visit(candidate) for each move of a game that is not over, the first-move ban aside.
template <Moves Wanted = Moves::all, typename Visit>
void for_each_candidate(const Variant& variant, const ThreatTable& threats,
                        const Position& position, Visit visit) {
  const Bitboard threatening = threats.points(position);
  if (Wanted == Moves::captures && threatening == 0) return;
  Bitboard reached = 0;
  for (const Point from : PointsOf(position.own)) {
    const Bitboard points = destinations(variant, position, from);
    reached |= points;
    for (const Point to : PointsOf(points & threatening)) {
      const Capture capture = find_capture(variant, position, from, to);
      if (Wanted == Moves::all || capture.taken != 0) for_each_sparing(from, to, capture, visit);
    }
    if (Wanted == Moves::captures) continue;
    for (const Point to : PointsOf(points & ~threatening)) {
      visit(Candidate{0, 0, {from, to, no_point}});
    }
  }
  if (Wanted == Moves::all && reached == 0 && may_pass(variant, position)) {
    visit(Candidate{0, 0, Move::pass()});
  }
}

inline Position play(const Variant& variant, const Position& position, const Candidate& candidate) {
  const Move move = candidate.move;
  if (move.is_pass()) return play(variant, position, move);
  return apply(variant, position, move.from, move.to, candidate.taken);
}

}  // namespace tiaojia
