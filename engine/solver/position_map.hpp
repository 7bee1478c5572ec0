#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "engine/solver/tablebase.hpp"

// A map lists every position that can be set up with the starting pieces, with x to move. No rule
// depends on colour, so a position with o to move appears with the colours exchanged.
namespace tiaojia {

constexpr double max_map_size = 10'000;
// Map positions are past the first move, which may have a special rule.
constexpr int map_ply = 2;

// In floating point, since a large board has more than 2^64.
double map_size(const Definition& variant);
inline bool has_map(const Definition& variant) { return map_size(variant) <= max_map_size; }
// The error message for a game that is too large for a map.
std::string lack_of_map(const Definition& variant);
// Works for a game of any size; max_map_size does not apply.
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

// Sorted as retrograde analysis finds them: finished games first, then by distance, then draws.
// Throws TableError for a game that is too large.
std::vector<MapEntry> position_map(const Variant& variant, const Tablebase& tables);

}  // namespace tiaojia
