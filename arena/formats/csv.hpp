#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "arena/formats/line_reader.hpp"

namespace tiaojia::arena {

/// A cell for a user's text: quoted where needed, and after an apostrophe if a spreadsheet would
/// take it for a formula.
std::string csv_text(std::string_view text);

/// Undoes the apostrophe of csv_text.
std::string without_formula_guard(std::string cell);

/// Reads one row, which quoted cells may spread over several lines. False at the end.
bool read_csv_row(LineReader& lines, char separator, std::vector<std::string>& cells);

}  // namespace tiaojia::arena
