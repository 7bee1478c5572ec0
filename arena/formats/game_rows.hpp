#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "arena/formats/portable_game.hpp"

// A game as a row of CSV or a line of JSON. Both start with the columns of the `results` view.
namespace tiaojia::arena {

std::string games_csv_header();
std::string to_csv_row(const PortableGame& game);

/// Where a CSV file keeps each of our columns.
class CsvColumns {
 public:
  /// Nothing unless the cells include p1, p2 and result, in any letter case.
  static std::optional<CsvColumns> from_header(const std::vector<std::string>& cells);

  /// The name of one of ours that the header has twice; empty if there is none.
  std::string_view repeated() const;

  ParsedGame parse(const std::vector<std::string>& cells) const;

 private:
  std::vector<std::optional<std::size_t>> members_;
};

/// Also holds the moves' statistics and the other tags, which CSV leaves out.
std::string to_json_line(const PortableGame& game);
ParsedGame parse_json_line(std::string_view line);

}  // namespace tiaojia::arena
