#include "engine/solver/verify.hpp"

#include <fmt/format.h>

#include "engine/rules/notation.hpp"
#include "engine/solver/error.hpp"
#include "engine/support/parallel.hpp"

namespace tiaojia {
namespace {

struct Successor {
  Position position;
  std::optional<std::size_t> entry;  // none if a side has no piece
};

// Prefetches all successors before reading any, so that the cache misses overlap.
[[gnu::flatten]] Value expected_value(const LoadedTables& tables, const Variant& variant,
                                      const Position& position,
                                      std::vector<Successor>& successors) {
  successors.clear();
  for_each_move(variant, position, [&](Move move) {
    const Position next = play(variant, position, move);
    successors.push_back(
        {next, value_without_pieces(next) ? std::nullopt : std::optional(tables.prefetch(next))});
  });
  Value best = value_without_pieces(position).value_or(Value{Verdict::loss, 0});
  for (const auto& [next, entry] : successors) {
    const Value after = entry ? tables.stored(count(next.occupied()), *entry) : tables.probe(next);
    best = std::ranges::max(best, value_of_move(position, next, after), {}, &Value::merit);
  }
  return best;
}

}  // namespace

std::uint64_t verify_table(const LoadedTables& tables, int pieces,
                           std::optional<std::uint64_t> sample, int threads,
                           const std::function<void(double)>& on_progress) {
  constexpr std::uint64_t entries_per_job = 1 << 14;
  const Space& space = tables.space(pieces);
  const Variant& variant = *space.variant;
  const bool sampling = sample && *sample < space.entries();
  const std::uint64_t total = sampling ? *sample : space.entries();
  std::mutex mutex;
  std::uint64_t checked = 0;
  in_parallel(threads, (total + entries_per_job - 1) / entries_per_job, [&](std::size_t job) {
    Random random(job);
    std::vector<Successor> successors;
    const std::uint64_t end = std::min(total, (job + 1) * entries_per_job);
    for (std::uint64_t index = job * entries_per_job; index < end; ++index) {
      const std::size_t entry = sampling ? random.next() % space.entries() : index;
      const Position position = space.position_at(entry);
      const Value stored = value_without_pieces(position).value_or(tables.stored(pieces, entry));
      const Value expected = expected_value(tables, variant, position, successors);
      if (stored == expected) continue;
      throw TableError(
          fmt::format("the table of {} with {} pieces is wrong: it has {} for {}, "
                      "whose moves give {}",
                      variant.name, pieces, to_text(stored), to_fen(variant.board, position),
                      to_text(expected)));
    }
    const std::lock_guard lock(mutex);
    checked += end - job * entries_per_job;
    if (on_progress) on_progress(static_cast<double>(checked) / static_cast<double>(total));
  });
  return total;
}

}  // namespace tiaojia
