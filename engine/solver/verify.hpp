#pragma once

#include <functional>

#include "engine/solver/loaded_tables.hpp"

namespace tiaojia {

// Checks that each entry equals the value of its best move, using the ordinary move generator. The
// solver shares parts of that generator, so this finds bugs in the solver but not in the rules.
//
// Checks `sample` random entries, or all entries if there is no sample. Returns how many it
// checked, and throws TableError for a wrong entry. `on_progress` gets the fraction done, from one
// thread at a time.
std::uint64_t verify_table(const LoadedTables& tables, int pieces,
                           std::optional<std::uint64_t> sample, int threads,
                           const std::function<void(double)>& on_progress = {});

}  // namespace tiaojia
