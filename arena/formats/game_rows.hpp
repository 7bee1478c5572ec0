#pragma once

#include <cstddef>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "arena/formats/portable_game.hpp"

// A game as a row of CSV or a line of JSON. Both start with the columns of the `results` view.
namespace tiaojia::arena {

std::string games_csv_header();
std::string to_csv_row(const PortableGame& game);
/// Also holds the moves' statistics, which CSV leaves out.
std::string to_json_line(const PortableGame& game);

/// Our name for each of a file's columns or keys, such as p1 for White; empty where we have none.
std::vector<std::string_view> our_columns(const std::vector<std::string>& headings);

/// `columns` are those of our_columns().
ParsedGame parse_csv_row(const std::vector<std::string_view>& columns,
                         const std::vector<std::string>& cells);
ParsedGame parse_json_game(const nlohmann::json& object);
ParsedGame parse_json_line(std::string_view line);

/// Bounds memory: a value can take three bytes as text and a hundred bytes once parsed.
inline constexpr std::size_t max_json_values = 2 * max_plies_with_stats;
inline constexpr std::string_view too_many_values_reason =
    "the game is past the limit of two million values";

}  // namespace tiaojia::arena
