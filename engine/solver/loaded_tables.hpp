#pragma once

#include <atomic>
#include <optional>

#include "engine/rules/moves.hpp"
#include "engine/solver/space.hpp"
#include "engine/solver/table_file.hpp"

namespace tiaojia {

// The value of a position in which a side has no piece.
inline std::optional<Value> value_without_pieces(const Position& position) {
  if (position.own == 0) return Value{Verdict::loss, 0};
  if (position.enemy == 0) return Value{Verdict::win, 0};
  return {};
}

// One variant's tables, whole in memory, for work that probes millions of positions.
class LoadedTables {
 public:
  explicit LoadedTables(VariantPtr variant) : variant_(std::move(variant)) {}

  void load(const TableFile& file, int threads);
  const Space& space(int pieces) const { return tables_[pieces]->space; }

  // The table for that many pieces must be loaded. The first-move ban is ignored.
  Value probe(const Position& position) const {
    if (const auto value = value_without_pieces(position)) return *value;
    const int pieces = count(position.occupied());
    return stored(pieces, space(pieces).entry_of(position));
  }
  // Starts to fetch the position's value, and returns its entry.
  std::size_t prefetch(const Position& position) const {
    const Table& table = *tables_[count(position.occupied())];
    const std::size_t entry = table.space.entry_of(position);
    __builtin_prefetch(&table.low[entry]);
    return entry;
  }
  Value stored(int pieces, std::size_t entry) const {
    const Table& table = *tables_[pieces];
    const int high = table.wide ? table.high[entry] : 0;
    return decode(static_cast<ValueCode>(table.low[entry] | high << 8));
  }

 private:
  struct Table {
    Table(const VariantPtr& variant, int pieces)
        : space(variant, pieces), low(space.entries()), high(space.entries()) {}

    Space space;
    LargeArray<std::uint8_t> low;
    LargeArray<std::uint8_t> high;  // takes memory only where it is written
    std::atomic<bool> wide = false;
  };

  VariantPtr variant_;
  std::array<std::unique_ptr<Table>, max_points + 1> tables_;
};

}  // namespace tiaojia
