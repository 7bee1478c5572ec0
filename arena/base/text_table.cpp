#include "arena/base/text_table.hpp"

#include <algorithm>

#include "arena/base/unicode.hpp"

namespace tiaojia::arena {

TextTable::TextTable(const std::vector<Column>& columns) : widths_(columns.size()) {
  std::vector<std::string> headings;
  for (const Column& column : columns) {
    alignments_.push_back(column.align);
    headings.push_back(column.heading);
  }
  add_row(std::move(headings));
}

void TextTable::add_row(std::vector<std::string> cells) {
  cells.resize(widths_.size());
  for (std::size_t i = 0; i < cells.size(); ++i) {
    cells[i] = printable(cells[i]);
    widths_[i] = std::max(widths_[i], display_width(cells[i]));
  }
  rows_.push_back(std::move(cells));
}

std::string TextTable::text() const {
  constexpr std::size_t gap = 2;
  std::string text;
  for (const std::vector<std::string>& row : rows_) {
    std::size_t blanks = 0;  // Written only before text, to avoid trailing spaces.
    for (std::size_t i = 0; i < row.size(); ++i) {
      const std::size_t padding = widths_[i] - display_width(row[i]);
      if (alignments_[i] == Align::right) blanks += padding;
      if (!row[i].empty()) {
        text.append(blanks, ' ').append(row[i]);
        blanks = 0;
      }
      blanks += gap + (alignments_[i] == Align::left ? padding : 0);
    }
    text += '\n';
  }
  return text;
}

}  // namespace tiaojia::arena
