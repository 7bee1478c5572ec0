#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "engine/solver/tablebase.hpp"

// A map holds every position that the start's pieces can make, with x to move. No rule depends on
// colour, so a position with o to move is on it with the colours exchanged.
namespace tiaojia {

constexpr double max_map_size = 10'000;
// Past the first move, which may have a rule of its own.
constexpr int map_ply = 2;

// In floating point, since a large board has more than 2^64.
double map_size(const Definition& variant);
inline bool has_map(const Definition& variant) { return map_size(variant) <= max_map_size; }
// Why a game that is too large has none.
std::string lack_of_map(const Definition& variant);
// For a game of any size.
void for_each_map_position(const Variant& variant,
                           const std::function<void(const Position&)>& visit);

struct MapMove {
  Move move;
  Value value;                    // for the side that moves
  std::optional<std::size_t> to;  // the index of the next position, unless a side has no piece
  bool moves_again;               // then the colours are not exchanged
};

struct MapEntry {
  Position position;
  Value value;
  std::vector<MapMove> moves;
};

// In the order of the backward argument: the ended games, then by distance, and the draws last.
// Throws TableError for a game that is too large.
std::vector<MapEntry> position_map(const Variant& variant, const Tablebase& tables);

}  // namespace tiaojia
