#pragma once

#include <optional>

#include "engine/rules/moves.hpp"
#include "engine/solver/packed_codes.hpp"
#include "engine/solver/space.hpp"

namespace tiaojia {

// The value of a position in which a side has no piece.
inline std::optional<Value> value_without_pieces(const Position& position) {
  if (position.own == 0) return Value{Verdict::loss, 0};
  if (position.enemy == 0) return Value{Verdict::win, 0};
  return {};
}

// One variant's tables, loaded fully into memory, for work that probes millions of positions.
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
  // Prefetches the position's value, and returns its entry.
  std::size_t prefetch(const Position& position) const {
    const Table& table = *tables_[count(position.occupied())];
    const std::size_t entry = table.space.entry_of(position);
    table.codes.prefetch(entry);
    return entry;
  }
  Value stored(int pieces, std::size_t entry) const {
    return decode(tables_[pieces]->codes[entry]);
  }

 private:
  struct Table {
    Table(const VariantPtr& variant, const TableSummary& summary)
        : space(variant, summary.pieces),
          codes(space.entries(), variant->switches, summary.longest_plies()) {}

    Space space;
    PackedCodes codes;
  };

  VariantPtr variant_;
  std::array<std::unique_ptr<Table>, max_points + 1> tables_;
};

}  // namespace tiaojia
