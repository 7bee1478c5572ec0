#include "engine/solver/position_map.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "engine/rules/moves.hpp"
#include "engine/solver/error.hpp"
#include "engine/solver/occupancy_index.hpp"

namespace tiaojia {
namespace {

// How many pieces the mover and its opponent can have.
std::vector<std::pair<int, int>> possible_material(const Definition& variant) {
  const int first = count(variant.start.own);
  const int second = count(variant.start.enemy);
  const auto fits = [&](int own, int enemy) {
    if (!variant.switches.captures()) return own == first && enemy == second;
    if (variant.switches.convert) return own + enemy == first + second;
    return own <= first && enemy <= second;
  };
  std::vector<std::pair<int, int>> material;
  for (int mover = 1; mover < first + second; ++mover) {
    for (int other = 1; other < first + second; ++other) {
      if (fits(mover, other) || fits(other, mover)) material.emplace_back(mover, other);
    }
  }
  return material;
}

void for_each_choice(Bitboard points, int wanted, Bitboard chosen,
                     const std::function<void(Bitboard)>& visit) {
  if (wanted == 0) return visit(chosen);
  for (; count(points) >= wanted; points &= points - 1) {
    for_each_choice(points & (points - 1), wanted - 1, chosen | bit(lowest(points)), visit);
  }
}

}  // namespace

double map_size(const Definition& variant) {
  const int points = variant.board.size();
  double size = 0;
  for (const auto& [own, enemy] : possible_material(variant)) {
    size += std::round(combinations(points, own)) * std::round(combinations(points - own, enemy));
  }
  return size;
}

std::string lack_of_map(const Definition& variant) {
  return fmt::format("{} has {:.0f} positions, and a map holds at most {:.0f}", variant.name,
                     map_size(variant), max_map_size);
}

void for_each_map_position(const Variant& variant,
                           const std::function<void(const Position&)>& visit) {
  const Bitboard board = ~Bitboard{0} >> (max_points - variant.board.size());
  for (const std::pair<int, int>& material : possible_material(variant)) {
    for_each_choice(board, material.first, 0, [&](Bitboard own) {
      for_each_choice(board & ~own, material.second, 0,
                      [&](Bitboard enemy) { visit({own, enemy, map_ply, Side::x}); });
    });
  }
}

std::vector<MapEntry> position_map(const Variant& variant, const Tablebase& tables) {
  if (!has_map(variant)) throw TableError(lack_of_map(variant));
  std::vector<MapEntry> entries;
  for_each_map_position(variant, [&](const Position& position) {
    entries.push_back({position, tables.value(position), {}});
  });
  std::ranges::stable_sort(entries, {}, [](const MapEntry& entry) {
    return std::pair(entry.value.verdict == Verdict::draw, entry.value.plies);
  });
  std::map<std::pair<Bitboard, Bitboard>, std::size_t> indices;
  for (const MapEntry& entry : entries) {
    indices.emplace(std::pair(entry.position.own, entry.position.enemy), indices.size());
  }
  for (MapEntry& entry : entries) {
    for (const Move move : legal_move_vector(variant, entry.position)) {
      const Position next = play(variant, entry.position, move);
      const auto found = indices.find({next.own, next.enemy});
      entry.moves.push_back(
          {.move = move,
           .value = value_of_move(entry.position, next, tables.value(next)),
           .to = found == indices.end() ? std::nullopt : std::optional(found->second),
           .moves_again = next.side == entry.position.side});
    }
  }
  return entries;
}

}  // namespace tiaojia
