#include "arena/model/move_stats.hpp"

#include <algorithm>
#include <array>
#include <charconv>

// Encoded by hand, since a JSON library would take longer than refereeing the move.
namespace tiaojia::arena {
namespace {

constexpr std::array stat_columns = {&MoveStats::micros, &MoveStats::depth, &MoveStats::nodes,
                                     &MoveStats::score,  &MoveStats::mate,  &MoveStats::clock_ms};

}  // namespace

std::string encode_move_stats(const std::vector<MoveStats>& stats) {
  constexpr std::size_t longest_number = 20;
  std::string text = "[";
  std::array<char, stat_columns.size() * (longest_number + 1) + 2> row{'['};
  for (const MoveStats& move : stats) {
    char* next = row.data() + 1;
    char* end_of_known = next;
    for (const auto column : stat_columns) {
      if (const auto& value = move.*column) {
        end_of_known = next = std::to_chars(next, next + longest_number, *value).ptr;
      } else {
        next = std::copy_n("null", 4, next);
      }
      *next++ = ',';
    }
    text.append(row.data(), end_of_known).append("],");
  }
  if (!stats.empty()) text.pop_back();
  return text += ']';
}

std::vector<MoveStats> decode_move_stats(std::string_view text) {
  std::vector<MoveStats> stats;
  std::size_t column = 0;
  int nesting = 0;
  const char* const end = text.data() + text.size();
  for (const char* next = text.data(); next != end;) {
    std::int64_t value = 0;
    if (const auto number = std::from_chars(next, end, value); number.ec == std::errc()) {
      if (nesting == 2 && column < stat_columns.size()) stats.back().*stat_columns[column] = value;
      next = number.ptr;
      continue;
    }
    const char c = *next++;
    if (c == ']') --nesting;
    if (c == ',' && nesting == 2) ++column;
    if (c == '[' && ++nesting == 2) {
      stats.emplace_back();
      column = 0;
    }
  }
  return stats;
}

}  // namespace tiaojia::arena
