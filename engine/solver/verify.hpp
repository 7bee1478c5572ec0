#pragma once

#include <functional>

#include "engine/solver/loaded_tables.hpp"

namespace tiaojia {

// Checks entries against their successors with the ordinary move generator. The solver uses parts
// of it too, so this finds the solver's faults but not those of the rules. With a sample, so many
// are drawn at random; otherwise all are checked. Returns how many were, and throws TableError for
// a wrong one.
// `on_progress` hears the share that is done, from one thread at a time.
std::uint64_t verify_table(const LoadedTables& tables, int pieces,
                           std::optional<std::uint64_t> sample, int threads,
                           const std::function<void(double)>& on_progress = {});

}  // namespace tiaojia
