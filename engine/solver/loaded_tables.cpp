#include "engine/solver/loaded_tables.hpp"

#include "engine/support/parallel.hpp"

namespace tiaojia {

void LoadedTables::load(const TableFile& file, int threads) {
  const int pieces = file.summary().pieces;
  auto table = std::make_unique<Table>(variant_, file.summary());
  if (table->space.entries() != file.summary().stored) file.refuse_as_damaged("summary");
  in_parallel(threads, file.blocks(), [&](std::size_t index) {
    const TableBlock block = file.read_block(index);
    const std::size_t first = index * slots_per_block(pieces);
    if (!std::equal(block.occupancies.begin(), block.occupancies.end(),
                    &table->space.index.all()[first])) {
      file.refuse_as_damaged("order of positions");
    }
    if (!table->codes.store(first << pieces, block)) file.refuse_as_damaged("summary");
  });
  tables_[pieces] = std::move(table);
}

}  // namespace tiaojia
