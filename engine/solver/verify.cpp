#include "engine/solver/verify.hpp"

#include <fmt/format.h>

#include "engine/rules/notation.hpp"
#include "engine/rules/parallel.hpp"
#include "engine/solver/error.hpp"

namespace tiaojia {
namespace {

[[gnu::flatten]] Value expected_value(const LoadedTables& tables, const Variant& variant,
                                      const Position& position) {
  return value_by_moves(variant, position, [&](const Position& next) { return tables.probe(next); });
}

}  // namespace

std::uint64_t verify_table(const LoadedTables& tables, int pieces,
                           std::optional<std::uint64_t> sample, int threads) {
  constexpr std::uint64_t entries_per_job = 1 << 14;
  const Space& space = tables.space(pieces);
  const Variant& variant = *space.variant;
  const bool sampling = sample && *sample < space.entries();
  const std::uint64_t total = sampling ? *sample : space.entries();
  in_parallel(threads, (total + entries_per_job - 1) / entries_per_job, [&](std::size_t job) {
    Random random(job);
    const std::uint64_t end = std::min(total, (job + 1) * entries_per_job);
    for (std::uint64_t index = job * entries_per_job; index < end; ++index) {
      const std::size_t entry = sampling ? random.next() % space.entries() : index;
      const Position position = space.position_at(entry);
      const Value stored = value_without_pieces(position).value_or(tables.stored(pieces, entry));
      const Value expected = expected_value(tables, variant, position);
      if (stored == expected) continue;
      throw TableError(fmt::format("the table of {} with {} pieces is wrong: it has {} for {}, "
                                   "whose moves give {}",
                                   variant.name, pieces, to_text(stored),
                                   to_fen(variant.board, position), to_text(expected)));
    }
  });
  return total;
}

}  // namespace tiaojia
