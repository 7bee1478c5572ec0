#include "engine/solver/loaded_tables.hpp"

#include "engine/rules/parallel.hpp"

namespace tiaojia {

void LoadedTables::load(const TableFile& file, int threads) {
  const int pieces = file.summary().pieces;
  auto table = std::make_unique<Table>(variant_, pieces);
  if (table->space.entries() != file.summary().stored) file.refuse_as_damaged("summary");
  in_parallel(threads, file.blocks(), [&](std::size_t index) {
    const TableBlock block = file.read_block(index);
    const std::size_t first = index * slots_per_block(pieces);
    if (!std::equal(block.occupancies.begin(), block.occupancies.end(),
                    &table->space.index.all()[first])) {
      file.refuse_as_damaged("order of positions");
    }
    std::ranges::copy(block.low, &table->low[first << pieces]);
    std::ranges::copy(block.high, &table->high[first << pieces]);
    if (!block.high.empty()) table->wide = true;
  });
  tables_[pieces] = std::move(table);
}

}  // namespace tiaojia
