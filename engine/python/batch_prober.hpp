#pragma once

#include <atomic>
#include <mutex>
#include <span>

#include "engine/python/narrow_layout.hpp"
#include "engine/solver/loaded_tables.hpp"
#include "engine/solver/tablebase.hpp"

namespace tiaojia::python {

// Probes many positions at once, from tables that it loads when it first needs them. Threads may
// share it.
class BatchProber {
 public:
  // Without `in_memory` it loads nothing, and leaves every position to `blocks()`.
  BatchProber(const VariantPtr& variant, const std::filesystem::path& folder, bool in_memory);

  const Tablebase& blocks() const { return blocks_; }

  // A missing table is a TableError, with the command that makes it.
  void probe(std::span<const Position> positions, std::span<Value> values);

 private:
  enum class Source { undecided, memory, blocks };

  // Unlike LoadedTables, it lets the fetch of an entry be a step of its own.
  struct Table {
    Table(const VariantPtr& variant, const TableFile& file);

    Space space;
    PackedCodes codes;
    std::optional<NarrowLayout> narrow;
  };

  static constexpr std::size_t most_at_once = 512;

  void probe_at_once(std::span<const Position> positions, std::span<Value> values);
  bool is_in_memory(const Position& position);
  void choose_source(const Position& position);

  VariantPtr variant_;
  std::filesystem::path folder_;
  bool in_memory_;
  Tablebase blocks_;
  // By the number of pieces.
  std::array<std::unique_ptr<Table>, max_points + 1> tables_;
  std::array<std::atomic<Source>, max_points + 1> sources_{};
  std::mutex loading_;
};

}  // namespace tiaojia::python
