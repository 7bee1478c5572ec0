#pragma once

#include <vector>

#include "engine/solver/tablebase.hpp"

namespace tiaojia {

enum class BookKind {
  random,      // needs no table
  sharp,       // drawn, with few moves that hold among those that do not lose quickly
  long_wins,   // won for the side to move, but only after many plies
  unbalanced,  // chosen by a search, so not by make_book
};

inline constexpr int candidates_per_opening = 25;

struct BookRequest {
  BookKind kind = BookKind::random;
  int size = 200;
  int most_plies = 12;
  std::uint64_t seed = 1;
};

// Unfinished positions a few plies from the start, no two alike under a symmetry or with the
// colours exchanged. A small game may have fewer than were asked for.
std::vector<Position> make_book(const Variant& variant, const Tablebase& tables,
                                const BookRequest& request);

}  // namespace tiaojia
