#pragma once

#include "engine/rules/moves.hpp"
#include "engine/support/text.hpp"
#include "tests/engine/solver/solving.hpp"

// Files whose lines are a position, its value and the moves that keep it.
namespace tiaojia::test {

struct Labelled {
  Position position;
  std::string value;
  std::vector<std::string> keeping;
};

inline std::vector<Labelled> read_labelled(const Variant& variant,
                                           const std::filesystem::path& file) {
  std::vector<Labelled> positions;
  for (const std::string& line : lines_of(read_file(file))) {
    const std::size_t fen_end = line.find("; ");
    const std::size_t value_end = line.rfind("; ");
    const auto keeping = split_blanks(std::string_view(line).substr(value_end + 2));
    positions.push_back({parse_fen(variant.board, line.substr(0, fen_end)),
                         line.substr(fen_end + 2, value_end - fen_end - 2),
                         {keeping.begin(), keeping.end()}});
  }
  return positions;
}

inline void expect_labels(const Variant& variant, const Tablebase& tables,
                          const std::filesystem::path& file) {
  const std::vector<Labelled> positions = read_labelled(variant, file);
  EXPECT_FALSE(positions.empty());
  for (const auto& [position, value, keeping] : positions) {
    SCOPED_TRACE(to_fen(variant.board, position));
    const Value found = tables.value(position);
    EXPECT_EQ(to_text(found), value);
    std::vector<std::string> moves;
    for (const Move move : legal_moves(variant, position)) {
      const Position next = play(variant, position, move);
      if (value_of_move(position, next, tables.value(next)).verdict == found.verdict) {
        moves.push_back(to_text(variant.board, move));
      }
    }
    EXPECT_THAT(moves, testing::UnorderedElementsAreArray(keeping));
  }
}

}  // namespace tiaojia::test
