#pragma once

#include <cstdint>
#include <functional>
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

/// Gives each row that is not blank, with its first line. Quoted cells may spread over lines.
void read_csv(LineReader& lines, char separator,
              const std::function<void(std::vector<std::string>& cells, std::int64_t line)>& visit);

}  // namespace tiaojia::arena
