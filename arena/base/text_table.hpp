#pragma once

#include <string>
#include <vector>

namespace tiaojia::arena {

/// Columns that line up on a terminal, whatever the cells hold: Chinese, control characters.
class TextTable {
 public:
  enum class Align { left, right };
  struct Column {
    std::string heading;
    Align align = Align::right;
  };

  explicit TextTable(const std::vector<Column>& columns);

  /// Cells missing at the end are empty.
  void add_row(std::vector<std::string> cells);
  /// The headings and the rows, each ending in a newline.
  std::string text() const;

 private:
  std::vector<Align> alignments_;
  std::vector<int> widths_;
  std::vector<std::vector<std::string>> rows_;
};

}  // namespace tiaojia::arena
