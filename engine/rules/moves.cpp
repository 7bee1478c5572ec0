#include "engine/rules/moves.hpp"

namespace tiaojia {
namespace {

// Whether the moves are just the pieces' destinations, so that they can be counted in bulk.
inline bool has_plain_moves(const Variant& variant, const Position& position) {
  return position.enemy != 0 && sparing_points(variant, position) == 0 &&
         !is_banned_start(variant, position);
}

[[gnu::noinline]] int count_listed_moves(const Variant& variant, const Position& position) {
  return legal_moves(variant, position).size();
}

inline int count_moves(const Variant& variant, const Position& position) {
  int total = 0;
  for (const Point from : PointsOf(position.own)) {
    total += count(destinations(variant, position, from));
  }
  if (total != 0 && has_plain_moves(variant, position)) return total;
  return count_listed_moves(variant, position);
}

[[gnu::noinline]] Move random_listed_move(const Variant& variant, const Position& position,
                                          Random& random) {
  const MoveList moves = legal_moves(variant, position);
  return moves[random.below(moves.size())];
}

[[gnu::flatten]] std::uint64_t perft_two_plies(const Variant& variant, const Position& position) {
  std::uint64_t total = 0;
  for_each_move(variant, position,
                [&](Move move) { total += count_moves(variant, play(variant, position, move)); });
  return total;
}

}  // namespace

MoveList legal_moves(const Variant& variant, const Position& position) {
  MoveList moves;
  const bool banned = is_banned_start(variant, position);
  for_each_move(variant, position, [&](Move move) {
    if (!banned || can_move(variant, play(variant, position, move))) moves.push_back(move);
  });
  return moves;
}

[[gnu::noinline]] std::vector<Move> legal_move_vector(const Variant& variant,
                                                      const Position& position) {
  const MoveList moves = legal_moves(variant, position);
  return {moves.begin(), moves.end()};
}

bool is_legal(const Variant& variant, const Position& position, Move move) {
  if (move.is_pass() || is_banned_start(variant, position)) {
    return legal_moves(variant, position).contains(move);
  }
  if (position.enemy == 0 || !contains(position.own, move.from) ||
      !contains(destinations(variant, position, move.from), move.to)) {
    return false;
  }
  const Bitboard sparable = contains(sparing_points(variant, position), move.to)
                                ? find_capture(variant, position, move.from, move.to).sparable
                                : 0;
  return move.spared == no_point ? sparable == 0 : contains(sparable, move.spared);
}

std::vector<Bitboard> capture_waves(const Variant& variant, const Position& position, Move move) {
  std::vector<Bitboard> waves;
  if (move.is_pass()) return waves;
  find_capture(variant, move.to, position.own ^ bit(move.from) ^ bit(move.to), position.enemy,
               [&](Bitboard wave) { waves.push_back(wave); });
  if (move.spared != no_point) waves.back() ^= bit(move.spared);
  return waves;
}

Move random_move(const Variant& variant, const Position& position, Random& random) {
  std::array<Bitboard, max_points> points;
  int total = 0;
  for (const Point from : PointsOf(position.own)) {
    points[from] = destinations(variant, position, from);
    total += count(points[from]);
  }
  if (total == 0 || !has_plain_moves(variant, position)) {
    return random_listed_move(variant, position, random);
  }
  int skip = random.below(total);
  Bitboard origins = position.own;
  for (; skip >= count(points[lowest(origins)]); origins &= origins - 1) {
    skip -= count(points[lowest(origins)]);
  }
  Bitboard targets = points[lowest(origins)];
  for (; skip > 0; --skip) targets &= targets - 1;
  return {lowest(origins), lowest(targets), no_point};
}

std::uint64_t perft(const Variant& variant, const Position& position, int depth) {
  assert(depth >= 0 && depth <= max_perft_depth);
  if (depth == 0) return 1;
  if (depth == 2 && !is_banned_start(variant, position)) return perft_two_plies(variant, position);
  std::uint64_t total = 0;
  for (const Move move : legal_move_vector(variant, position)) {
    total += perft(variant, play(variant, position, move), depth - 1);
  }
  return total;
}

}  // namespace tiaojia
