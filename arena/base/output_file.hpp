#pragma once

#include <filesystem>
#include <functional>
#include <ostream>

namespace tiaojia::arena {

/// Replaces the file only once all of it is written, and never replaces a database.
void write_output_file(const std::filesystem::path& path,
                       const std::function<void(std::ostream&)>& write);

}  // namespace tiaojia::arena
