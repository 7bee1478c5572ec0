#pragma once

#include <filesystem>
#include <vector>

#include "arena/model/event.hpp"

namespace tiaojia::arena {

/// Opens the event and plays what is missing of it, until that is done, its test is decided or a
/// signal comes. Returns the exit status. No output may go to one of `inputs`.
int run_event(EventRequest request, const std::filesystem::path& database,
              const std::vector<std::filesystem::path>& inputs = {});

}  // namespace tiaojia::arena
