#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "arena/formats/line_reader.hpp"

namespace tiaojia::arena {

/// Makes a cell from a user's text, quoted where needed. It starts with an apostrophe if a
/// spreadsheet would read the text as a formula.
std::string csv_text(std::string_view text);

/// Undoes the apostrophe of csv_text.
std::string without_formula_guard(std::string cell);

/// Visits each non-blank row with its first line number. Quoted cells may span lines.
void read_csv(LineReader& lines, char separator,
              const std::function<void(std::vector<std::string>& cells, std::int64_t line)>& visit);

}  // namespace tiaojia::arena
