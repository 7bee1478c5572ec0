#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

// Databases hold these values, so they must never change.
namespace tiaojia::arena {

/// SHA-256, as 64 hexadecimal digits.
std::string digest(std::string_view bytes);
std::string file_digest(const std::filesystem::path& path);

/// The first eight bytes of the SHA-256, big-endian.
std::uint64_t short_digest(std::string_view bytes);

}  // namespace tiaojia::arena
