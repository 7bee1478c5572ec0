#include "arena/formats/csv.hpp"

#include <fmt/format.h>

#include <stdexcept>

#include "arena/base/words.hpp"

namespace tiaojia::arena {
namespace {

/// Looks past apostrophes, so that text which starts like a guarded formula is guarded too.
bool looks_like_formula(std::string_view text) {
  const std::size_t first = text.find_first_not_of("' ");
  return first != std::string_view::npos &&
         std::string_view("=+-@\t\r\n").find(text[first]) != std::string_view::npos;
}

/// Takes a quoted cell, whose opening quote is already gone.
void take_quoted_cell(LineReader& lines, std::string_view& rest, std::string& cell) {
  const std::int64_t first_line = lines.number();
  while (true) {
    const std::size_t quote = rest.find('"');
    cell += rest.substr(0, quote);
    if (quote == std::string_view::npos) {
      cell += lines.ending();
      if (cell.size() <= max_game_bytes && lines.next(rest)) continue;
      throw std::runtime_error(
          fmt::format("{}:{}: a quote is never closed", lines.name(), first_line));
    }
    rest.remove_prefix(quote + 1);
    if (!rest.starts_with('"')) return;
    cell += '"';
    rest.remove_prefix(1);
  }
}

}  // namespace

std::string csv_text(std::string_view text) {
  std::string cell = looks_like_formula(text) ? "'" : "";
  for (const char c : text) cell.append(c == '"' ? 2 : 1, c);
  // Some spreadsheets part cells at semicolons or tabs, and could find a formula after one.
  const bool plain = text.find_first_of("\",;\t\r\n") == std::string_view::npos &&
                     !text.starts_with(' ') && !text.ends_with(' ');
  return plain ? cell : '"' + cell + '"';
}

std::string without_formula_guard(std::string cell) {
  if (cell.starts_with('\'') && looks_like_formula(cell)) cell.erase(0, 1);
  return cell;
}

bool read_csv_row(LineReader& lines, char separator, std::vector<std::string>& cells) {
  constexpr std::size_t max_cells = 1000;
  cells.clear();
  std::string_view rest;
  if (!lines.next(rest)) return false;
  while (true) {
    if (cells.size() == max_cells) {
      lines.fail(fmt::format("the row has more than the limit of {} cells", max_cells));
    }
    std::string& cell = cells.emplace_back();
    while (rest.starts_with(' ')) rest.remove_prefix(1);
    if (rest.starts_with('"')) {
      rest.remove_prefix(1);
      const std::int64_t first_line = lines.number();
      take_quoted_cell(lines, rest, cell);
      // Going on would join rows: the quote that seems to close this cell may open a later one.
      if (!trimmed(rest.substr(0, rest.find(separator))).empty()) {
        throw std::runtime_error(fmt::format(
            "{}:{}: a quoted cell goes on after its closing quote; write a quote within it as two",
            lines.name(), first_line));
      }
    }
    const std::size_t end = rest.find(separator);
    const std::string_view bare = rest.substr(0, end);
    cell += bare.substr(0, bare.find_last_not_of(' ') + 1);
    if (end == std::string_view::npos) return true;
    rest.remove_prefix(end + 1);
  }
}

}  // namespace tiaojia::arena
