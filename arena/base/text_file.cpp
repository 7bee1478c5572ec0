#include "arena/base/text_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <fstream>
#include <stdexcept>

#include "arena/base/decoder.hpp"

namespace tiaojia::arena {
namespace {

std::string_view without_invisible_ends(std::string_view line) {
  for (std::size_t before = 0; before != line.size();) {
    before = line.size();
    for (const std::string_view invisible : {"\u00A0", "\u3000", "\u200B", "\x1A"}) {
      if (line.starts_with(invisible)) line.remove_prefix(invisible.size());
      if (line.ends_with(invisible)) line.remove_suffix(invisible.size());
    }
  }
  return line;
}

}  // namespace

std::unique_ptr<std::istream> open_input(const std::filesystem::path& path) {
  auto file = std::make_unique<std::ifstream>(path == "-" ? "/dev/stdin" : path, std::ios::binary);
  if (*file && !std::filesystem::is_directory(path)) return file;
  throw std::runtime_error(fmt::format("cannot read {}: {}", path.string(),
                                       *file ? "it is a folder" : std::strerror(errno)));
}

std::string normalized_text(std::string_view decoded) {
  std::string text;
  text.reserve(decoded.size());
  for (std::string_view rest = decoded; !rest.empty();) {
    const std::size_t end = std::min(rest.find_first_of("\r\n"), rest.size());
    text += without_invisible_ends(rest.substr(0, end));
    text += '\n';
    rest.remove_prefix(end);
    rest.remove_prefix(rest.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, rest.size()));
  }
  return text;
}

std::string read_user_text(const std::filesystem::path& path, std::size_t max_megabytes,
                           const std::string& encoding) {
  const auto refuse_over_limit = [&](std::uintmax_t size) {
    if (size <= max_megabytes << 20) return;
    throw std::runtime_error(
        fmt::format("{} is larger than the limit of {} MB", path.string(), max_megabytes));
  };
  std::error_code no_size;
  if (const auto size = std::filesystem::file_size(path, no_size); !no_size) {
    refuse_over_limit(size);
  }
  const auto file = open_input(path);
  std::string text;
  for (Decoder decoder(*file, path, encoding); decoder.append_to(text);)
    refuse_over_limit(text.size());
  return normalized_text(text);
}

}  // namespace tiaojia::arena
