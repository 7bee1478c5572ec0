#pragma once

#include <filesystem>

// What every program checks of its output. Both throw std::runtime_error.
namespace tiaojia {

// Refuses an SQLite database, and the files that SQLite keeps beside one. It opens the file, which
// drops this process's locks on it.
void refuse_to_overwrite_database(const std::filesystem::path& path);

// Fails if this or any earlier write to standard output did.
void flush_standard_output();

}  // namespace tiaojia
