#pragma once

#include <span>
#include <string_view>
#include <utility>

namespace tiaojia::arena {

/// The path and contents of each file of the folder `page`, as they were at the build.
std::span<const std::pair<std::string_view, std::string_view>> page_files();

}  // namespace tiaojia::arena
