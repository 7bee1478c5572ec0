#include "engine/python/batch_prober.hpp"

#include "engine/solver/error.hpp"
#include "engine/solver/resources.hpp"
#include "engine/solver/solve.hpp"
#include "engine/support/limits.hpp"

namespace tiaojia::python {

BatchProber::BatchProber(const VariantPtr& variant, const std::filesystem::path& folder,
                         bool in_memory)
    : variant_(variant),
      folder_(folder),
      in_memory_(in_memory),
      blocks_(variant, folder),
      loaded_(variant) {}

[[gnu::flatten]] void BatchProber::probe(std::span<const Position> positions,
                                         std::span<Value> values) {
  // An entry is read this many positions after it was asked of memory.
  constexpr std::size_t lag = 32;
  constexpr std::size_t no_entry = ~std::size_t{0};
  std::array<std::size_t, lag> entries{};
  for (std::size_t index = 0; index < positions.size() + lag; ++index) {
    std::size_t& entry = entries[index % lag];
    if (index >= lag) {
      const Position& due = positions[index - lag];
      values[index - lag] =
          entry == no_entry ? blocks_.value(due) : loaded_.stored(count(due.occupied()), entry);
    }
    if (index < positions.size()) {
      entry = is_in_memory(positions[index]) ? loaded_.prefetch(positions[index]) : no_entry;
    }
  }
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
  loaded_.load(file, all_cores());
  sources_[pieces] = Source::memory;
}

}  // namespace tiaojia::python
