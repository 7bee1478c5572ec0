#pragma once

#include <string>
#include <vector>

#include "arena/store/store.hpp"

namespace tiaojia::arena {

/// A page of feedback for one entrant's author: its standings, the submissions that were not taken,
/// and its games. It holds nothing that another entrant wrote. Without events it covers all.
std::string entrant_page(Store& store, const std::string& name,
                         const std::vector<std::string>& events);

}  // namespace tiaojia::arena
