#pragma once

#include <vector>

#include "engine/rules/value.hpp"
#include "engine/solver/file.hpp"
#include "engine/solver/layout.hpp"

// A table file is a header, compressed blocks of values, a summary and a directory. The directory
// gives each block's first occupancy and offset. A probe finds its block by binary search and
// decompresses only that block. docs/solved.md describes the format.
namespace tiaojia {

// A value in 16 bits: 0 for a draw, and otherwise the distance plus one. Normally an odd distance
// is a win and an even distance is a loss. The top bit marks the opposite case, which needs an
// extra turn. So the high byte is nearly always 0.
using ValueCode = std::uint16_t;
constexpr int max_table_plies = 0x7FFE;

constexpr ValueCode encode(Value value) {
  if (value.verdict == Verdict::draw) return 0;
  const bool unusual = (value.verdict == Verdict::win) != (value.plies % 2 == 1);
  return static_cast<ValueCode>((value.plies + 1) | (unusual ? 0x8000 : 0));
}

constexpr Value decode(ValueCode code) {
  if (code == 0) return {};
  const int plies = (code & 0x7FFF) - 1;
  return {(code >= 0x8000) != (plies % 2 == 1) ? Verdict::win : Verdict::loss, plies};
}

// The counts are over all placements with both colours present and x to move, without symmetry.
struct TableSummary {
  int pieces = 0;
  std::uint64_t stored = 0;
  std::uint64_t positions = 0;
  std::uint64_t wins = 0;
  std::uint64_t losses = 0;
  std::vector<std::uint64_t> by_ply{};
  int longest_win = 0;
  std::string longest_win_fen{};  // empty if nothing is won

  std::uint64_t draws() const { return positions - wins - losses; }
  int longest_plies() const { return std::max(static_cast<int>(by_ply.size()) - 1, 0); }
};

// The values of consecutive occupancies, split into their low bytes and high bytes.
struct TableBlock {
  std::vector<Occupancy> occupancies;
  std::string low;
  std::string high;  // empty where it would be all 0

  ValueCode code(std::size_t entry) const {
    const auto byte = [&](const std::string& bytes) {
      return static_cast<std::uint8_t>(bytes[entry]);
    };
    return static_cast<ValueCode>(byte(low) | (high.empty() ? 0 : byte(high) << 8));
  }
};

constexpr std::size_t slots_per_block(int pieces) {
  return pieces >= 15 ? 1 : std::size_t{1} << (15 - pieces);
}

class TableWriter {
 public:
  explicit TableWriter(const File& file);

  static std::string pack(const TableBlock& block);
  // Packed blocks are added in rising order.
  void add(Occupancy first, std::string_view packed);
  void finish(const Definition& variant, const TableSummary& summary);

 private:
  const File& file_;
  std::uint64_t end_;
  std::string directory_;
};

// An open table. It holds only the directory of blocks in memory. Threads may share it.
class TableFile {
 public:
  // Throws TableError if the file is damaged, or was not made for these rules and pieces.
  TableFile(File file, const Definition& variant, int pieces);

  const std::string& name() const { return file_.name(); }
  const TableSummary& summary() const { return summary_; }
  std::size_t blocks() const { return firsts_.size(); }
  std::size_t block_of(Occupancy occupancy) const;
  TableBlock read_block(std::size_t index) const;
  [[noreturn]] void refuse_as_damaged(std::string_view part) const;

 private:
  std::string read_frame(std::uint64_t begin, std::uint64_t end, std::size_t limit,
                         std::string_view part) const;
  void read_summary(const std::string& text, const Definition& variant, int pieces);

  File file_;
  TableSummary summary_;
  std::vector<Occupancy> firsts_;
  std::vector<std::uint64_t> offsets_;  // one more than there are blocks
};

}  // namespace tiaojia
