#pragma once

#include <optional>

#include "engine/eval/network.hpp"
#include "engine/solver/loaded_tables.hpp"

// Both ways give the same weights for the same arguments, on any number of threads.
namespace tiaojia::trainer {

struct FitOptions {
  std::uint64_t samples = 0;
  int threads = 1;
  const network::AllWeights* start = nullptr;  // null for random weights
};

std::unique_ptr<network::AllWeights> fit_to_table(const VariantPtr& variant,
                                                  const LoadedTables& tables,
                                                  const FitOptions& options);

std::unique_ptr<network::AllWeights> fit_by_self_play(const VariantPtr& variant,
                                                      const FitOptions& options);

}  // namespace tiaojia::trainer
