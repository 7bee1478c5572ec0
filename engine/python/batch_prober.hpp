#pragma once

#include <atomic>
#include <mutex>
#include <span>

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

  bool is_in_memory(const Position& position);
  void choose_source(const Position& position);

  VariantPtr variant_;
  std::filesystem::path folder_;
  bool in_memory_;
  Tablebase blocks_;
  LoadedTables loaded_;
  std::array<std::atomic<Source>, max_points + 1> sources_{};  // by the number of pieces
  std::mutex loading_;
};

}  // namespace tiaojia::python
