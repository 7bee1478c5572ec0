#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "engine/cli/commands.hpp"
#include "engine/rules/notation.hpp"
#include "engine/solver/position_map.hpp"

namespace tiaojia {
namespace {

void print_map_text(const Variant& variant, const std::vector<MapEntry>& entries) {
  const auto valued = [&](Verdict verdict) {
    return std::ranges::count(entries, verdict, [](const auto& one) { return one.value.verdict; });
  };
  fmt::print("{} has {} positions with x to move: {} lost, {} won and {} drawn.\n", variant.name,
             entries.size(), valued(Verdict::loss), valued(Verdict::win), valued(Verdict::draw));
  fmt::print(
      "A move leads to the numbered position, with the colours exchanged if o is to move.\n\n");
  std::size_t fen_width = 0;
  for (const MapEntry& entry : entries) {
    fen_width = std::max(fen_width, to_fen(variant.board, entry.position).size());
  }
  for (std::size_t number = 1; const MapEntry& entry : entries) {
    std::string moves;
    for (const MapMove& move : entry.moves) {
      moves += fmt::format("  {} -> {}", to_text(variant.board, move.move),
                           move.to ? std::to_string(*move.to + 1) : "end");
    }
    fmt::print("{:>4}  {:<{}}  {:<{}}{}\n", number++, to_fen(variant.board, entry.position),
               fen_width, to_text(entry.value), moves.empty() ? 0 : 7, moves);
  }
}

void print_map_json(const Variant& variant, const std::vector<MapEntry>& entries) {
  using Ordered = nlohmann::ordered_json;
  const auto fen = [&](const MapEntry& entry) { return to_fen(variant.board, entry.position); };
  Ordered positions = Ordered::array();
  for (const MapEntry& entry : entries) {
    Ordered moves = Ordered::array();
    for (const MapMove& move : entry.moves) {
      moves.push_back({{"move", to_text(variant.board, move.move)},
                       {"value", to_text(move.value)},
                       {"to", move.to ? Ordered(fen(entries[*move.to])) : Ordered()}});
    }
    positions.push_back({{"fen", fen(entry)}, {"value", to_text(entry.value)}, {"moves", moves}});
  }
  fmt::print("{}\n", Ordered{{"positions", positions}}.dump());
}

void print_map_dot(const Variant& variant, const std::vector<MapEntry>& entries) {
  constexpr std::array colours{"#f0b5a8", "#e4e4e4", "#b4dfc6"};
  fmt::print("digraph map {{\n  node [shape=box, style=filled, fontname=monospace];\n");
  for (std::size_t number = 1; const MapEntry& entry : entries) {
    fmt::print("  {} [label=\"{}\\n{}\", fillcolor=\"{}\"];\n", number,
               to_fen(variant.board, entry.position), to_text(entry.value),
               colours[static_cast<int>(entry.value.verdict) + 1]);
    for (const MapMove& move : entry.moves) {
      fmt::print("  {} -> {} [label=\"{}\"];\n", number,
                 move.to ? std::to_string(*move.to + 1) : "end", to_text(variant.board, move.move));
    }
    ++number;
  }
  fmt::print("}}\n");
}

}  // namespace

void print_map(const Engine& engine, MapFormat format) {
  const Variant& variant = engine.game().variant();
  const std::vector<MapEntry> entries = position_map(variant, engine.tables());
  if (format == MapFormat::json) return print_map_json(variant, entries);
  if (format == MapFormat::dot) return print_map_dot(variant, entries);
  print_map_text(variant, entries);
}

}  // namespace tiaojia
