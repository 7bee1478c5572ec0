#include "engine/python/batch_prober.hpp"

#include "engine/python/processor.hpp"
#include "engine/solver/error.hpp"
#include "engine/solver/resources.hpp"
#include "engine/solver/solve.hpp"
#include "engine/support/parallel.hpp"

namespace tiaojia::python {
namespace {

// A draw's code is 0, and it has the plies of the code 1.
Value decode_without_branch(ValueCode code) {
  const auto [verdict, plies] = decode(std::max<ValueCode>(code, 1));
  return {static_cast<Verdict>(static_cast<int>(verdict) * static_cast<int>(code != 0)), plies};
}

}  // namespace

BatchProber::Table::Table(const VariantPtr& variant, const TableFile& file)
    : space(variant, file.summary().pieces),
      codes(space.entries(), variant->switches, file.summary().longest_plies()) {
  if (space.entries() != file.summary().stored) file.refuse_as_damaged("summary");
  if (space.layout.points() <= NarrowLayout::most_points) narrow.emplace(space.layout);
  in_parallel(all_cores(), file.blocks(), [&](std::size_t index) {
    const TableBlock block = file.read_block(index);
    const std::size_t first = index * slots_per_block(space.pieces);
    if (!std::equal(block.occupancies.begin(), block.occupancies.end(),
                    &space.index.all()[first])) {
      file.refuse_as_damaged("order of positions");
    }
    if (!codes.store(first << space.pieces, block)) file.refuse_as_damaged("summary");
  });
}

BatchProber::BatchProber(const VariantPtr& variant, const std::filesystem::path& folder,
                         bool in_memory)
    : variant_(variant), folder_(folder), in_memory_(in_memory), blocks_(variant, folder) {}

void BatchProber::probe(std::span<const Position> positions, std::span<Value> values) {
  for (std::size_t first = 0; first < positions.size(); first += most_at_once) {
    const std::size_t size = std::min(most_at_once, positions.size() - first);
    run_tuned([&] { probe_at_once(positions.subspan(first, size), values.subspan(first, size)); });
  }
}

// Each wait for memory has a short loop of its own, in which the processor overlaps many.
inline void BatchProber::probe_at_once(std::span<const Position> positions,
                                       std::span<Value> values) {
  struct Lookup {
    std::uint64_t rank;
    std::size_t entry;
    const Table* table;
    std::size_t index;
  };
  std::array<Lookup, most_at_once> room;
  std::size_t used = 0;
  for (std::size_t index = 0; index < positions.size(); ++index) {
    const Position& position = positions[index];
    if (!is_in_memory(position)) {
      values[index] = blocks_.value(position);
      continue;
    }
    const Table* table = tables_[count(position.occupied())].get();
    const Place place =
        table->narrow ? table->narrow->place_of(position) : table->space.layout.place_of(position);
    const std::uint64_t rank = table->space.index.rank_of(place.occupancy);
    table->space.index.prefetch(rank);
    room[used++] = {rank, place.colouring, table, index};
  }
  const auto lookups = std::span(room).first(used);
  for (Lookup& lookup : lookups) {
    const Space& space = lookup.table->space;
    lookup.entry |= space.index.slot_at(lookup.rank) << space.pieces;
  }
  for (const Lookup& lookup : lookups) lookup.table->codes.prefetch(lookup.entry);
  for (const Lookup& lookup : lookups)
    values[lookup.index] = decode_without_branch(lookup.table->codes[lookup.entry]);
}

bool BatchProber::is_in_memory(const Position& position) {
  if (value_without_pieces(position) || is_banned_start(*variant_, position)) return false;
  const std::atomic<Source>& source = sources_[count(position.occupied())];
  if (source == Source::undecided) [[unlikely]]
    choose_source(position);
  return source == Source::memory;
}

[[gnu::noinline]] void BatchProber::choose_source(const Position& position) {
  const int pieces = count(position.occupied());
  const std::lock_guard lock(loading_);
  if (sources_[pieces] != Source::undecided) return;
  // Throws if there is no table, so that one that is made later is still loaded.
  blocks_.value(position);
  const std::filesystem::path path = table_path(folder_, *variant_, pieces);
  if (!in_memory_ || folder_.empty() || !std::filesystem::exists(path)) {
    sources_[pieces] = Source::blocks;
    return;
  }
  const TableFile file(File::to_read(path), *variant_, pieces);
  try {
    check_memory_to_load(*variant_, pieces, file.summary().longest_plies());
  } catch (const TableError& error) {
    throw TableError(std::string(error.what()) + "; in_memory=False reads it from disk, slowly");
  }
  tables_[pieces] = std::make_unique<Table>(variant_, file);
  sources_[pieces] = Source::memory;
}

}  // namespace tiaojia::python
