#pragma once

#include <filesystem>
#include <vector>

#include "arena/transfer/intake.hpp"

namespace tiaojia::arena {

/// Copies into the target what it lacks of each source, and says what each added. Throws, with
/// nothing changed, if a source holds a shard that seems meant for another event than its own.
std::vector<IntakeSummary> merge_databases(Store& target,
                                           const std::vector<std::filesystem::path>& sources);

}  // namespace tiaojia::arena
