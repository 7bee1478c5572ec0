#pragma once

#include <cstddef>
#include <filesystem>
#include <string>

namespace tiaojia::arena {

/// Text as any editor saves it (a byte order mark, UTF-16, CRLF or CR, no-break or full-width
/// blanks at the ends of lines) as plain UTF-8 with LF. Lines keep their numbers.
std::string normalized_text(std::string bytes);

/// The normalized text of a user's file. Throws if it cannot be read or is too large.
std::string read_user_text(const std::filesystem::path& path, std::size_t max_megabytes);

}  // namespace tiaojia::arena
