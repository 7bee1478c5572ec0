#pragma once

#include <cstddef>
#include <filesystem>
#include <istream>
#include <memory>
#include <string>
#include <string_view>

namespace tiaojia::arena {

/// Opens a file, or standard input for "-". Throws, naming the cause.
std::unique_ptr<std::istream> open_input(const std::filesystem::path& path);

/// Converts line endings to LF, and removes no-break and full-width spaces from the ends of lines.
/// Line numbers do not change.
std::string normalized_text(std::string_view decoded);

/// The decoded and normalized text of a user's file. Throws if it cannot be read or is too large.
std::string read_user_text(const std::filesystem::path& path, std::size_t max_megabytes,
                           const std::string& encoding);

}  // namespace tiaojia::arena
