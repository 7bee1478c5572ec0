#include "arena/formats/csv.hpp"

#include <csv.h>
#include <fmt/format.h>

#include <memory>
#include <stdexcept>

namespace tiaojia::arena {
namespace {

/// Looks past apostrophes, so that text which starts like a guarded formula is guarded too.
bool looks_like_formula(std::string_view text) {
  const std::size_t first = text.find_first_not_of("' ");
  return first != std::string_view::npos &&
         std::string_view("=+-@\t\r\n").find(text[first]) != std::string_view::npos;
}

struct CsvRow {
  static constexpr std::size_t max_cells = 1000;

  static void add_cell(void* text, std::size_t size, void* row) {
    auto& cells = static_cast<CsvRow*>(row)->cells;
    if (cells.size() <= max_cells) cells.emplace_back(static_cast<const char*>(text), size);
  }
  static void end(int /*ending*/, void* row) { static_cast<CsvRow*>(row)->is_whole = true; }

  std::vector<std::string> cells;
  bool is_whole = false;
  std::size_t bytes = 0;
  std::int64_t line = 0;
};

}  // namespace

std::string csv_text(std::string_view text) {
  std::string cell = looks_like_formula(text) ? "'" : "";
  for (const char c : text) cell.append(c == '"' ? 2 : 1, c);
  // Some spreadsheets split cells at semicolons or tabs, and could find a formula after one.
  const bool plain = text.find_first_of("\",;\t\r\n") == std::string_view::npos &&
                     !text.starts_with(' ') && !text.ends_with(' ');
  return plain ? cell : '"' + cell + '"';
}

std::string without_formula_guard(std::string cell) {
  if (cell.starts_with('\'') && looks_like_formula(cell)) cell.erase(0, 1);
  return cell;
}

void read_csv(LineReader& lines, char separator,
              const std::function<void(std::vector<std::string>&, std::int64_t)>& visit) {
  csv_parser parser{};
  csv_init(&parser, CSV_REPALL_NL);
  const std::unique_ptr<csv_parser, decltype(&csv_free)> owner(&parser, csv_free);
  csv_set_delim(&parser, separator);
  csv_set_blk_size(&parser, 1 << 16);
  CsvRow row;
  for (std::string_view line; row.bytes <= max_game_bytes && lines.next(line);) {
    if (row.line == 0) row.line = lines.number();
    row.bytes += line.size() + 1;
    const std::string ended =
        std::string(line).append(lines.ending().empty() ? "\n" : lines.ending());
    csv_parse(&parser, ended.data(), ended.size(), CsvRow::add_cell, CsvRow::end, &row);
    if (row.cells.size() > CsvRow::max_cells)
      lines.fail(fmt::format("the row has more than the limit of {} cells", CsvRow::max_cells));
    if (!row.is_whole) continue;
    if (!row.cells.empty()) visit(row.cells, row.line);
    row = {};
  }
  if (row.line == 0) return;
  throw std::runtime_error(
      fmt::format("{}:{}: a quote is never closed; write a quote within a cell as two quotes",
                  lines.name(), row.line));
}

}  // namespace tiaojia::arena
