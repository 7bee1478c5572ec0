#include "arena/text/text_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <fstream>
#include <stdexcept>
#include <vector>

#include "arena/text/unicode.hpp"

namespace tiaojia::arena {
namespace {

/// Files that were joined with `cat` have byte order marks at the start of later lines too.
std::string_view without_invisible_ends(std::string_view line) {
  for (std::size_t before = 0; before != line.size();) {
    before = line.size();
    for (const std::string_view invisible : {"\uFEFF", "\u00A0", "\u3000", "\u200B", "\x1A"}) {
      if (line.starts_with(invisible)) line.remove_prefix(invisible.size());
      if (line.ends_with(invisible)) line.remove_suffix(invisible.size());
    }
  }
  return line;
}

}  // namespace

std::string normalized_text(std::string bytes) {
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
    bytes = utf16_to_utf8(std::string_view(bytes).substr(2), bytes[0] == '\xFE');
  }
  std::string text;
  text.reserve(bytes.size());
  for (std::string_view rest = bytes; !rest.empty();) {
    const std::size_t end = std::min(rest.find_first_of("\r\n"), rest.size());
    text += without_invisible_ends(rest.substr(0, end));
    text += '\n';
    rest.remove_prefix(end);
    rest.remove_prefix(rest.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, rest.size()));
  }
  return text;
}

std::string read_user_text(const std::filesystem::path& path, std::size_t max_megabytes) {
  const auto refuse_over_limit = [&](std::uintmax_t size) {
    if (size <= max_megabytes << 20) return;
    throw std::runtime_error(
        fmt::format("{} is larger than the limit of {} MB", path.string(), max_megabytes));
  };
  std::error_code no_size;
  if (const auto size = std::filesystem::file_size(path, no_size); !no_size) {
    refuse_over_limit(size);
  }
  std::ifstream file(path, std::ios::binary);
  std::string bytes;
  std::vector<char> block(1 << 16);
  while (file.read(block.data(), std::ssize(block)) || file.gcount() > 0) {
    bytes.append(block.data(), file.gcount());
    refuse_over_limit(bytes.size());
  }
  if (!file.eof()) {
    throw std::runtime_error(
        fmt::format("cannot read {}: {}", path.string(), std::strerror(errno)));
  }
  return normalized_text(std::move(bytes));
}

}  // namespace tiaojia::arena
