#pragma once

#include <vector>

#include "engine/solver/tablebase.hpp"

namespace tiaojia {

enum class BookKind {
  random,      // needs no table
  sharp,       // drawn, but few moves hold the draw and many lose slowly
  long_wins,   // won for the side to move, but only after many plies
  unbalanced,  // chosen by a search; see unbalanced_book, not make_book
};

inline constexpr int candidates_per_opening = 25;

struct BookRequest {
  BookKind kind = BookKind::random;
  int size = 200;
  int most_plies = 12;
  std::uint64_t seed = 1;
};

// Returns unfinished positions a few plies from the start. No two are the same under a symmetry or
// with the colours exchanged. A small game may have fewer than requested.
std::vector<Position> make_book(const Variant& variant, const Tablebase& tables,
                                const BookRequest& request);

}  // namespace tiaojia
