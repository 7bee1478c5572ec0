#include "arena/base/output_file.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <fstream>
#include <stdexcept>
#include <string>

namespace tiaojia::arena {
namespace {

bool is_database_file(const std::filesystem::path& path) {
  std::string start(15, '\0');
  std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start));
  return start == "SQLite format 3";
}

}  // namespace

void write_output_file(const std::filesystem::path& path,
                       const std::function<void(std::ostream&)>& write) {
  namespace fs = std::filesystem;
  const auto fail = [&](std::string_view cause) {
    throw std::runtime_error(fmt::format("cannot write {}: {}", path.string(), cause));
  };
  const auto write_to = [&](const fs::path& file) {
    std::ofstream out(file, std::ios::binary);
    if (out) write(out);
    if (out) out.close();
    if (!out) fail(std::strerror(errno));
  };
  const fs::file_status status = fs::status(path);
  if (fs::exists(status) && !fs::is_regular_file(status)) return write_to(path);
  if (is_database_file(path)) fail("it is a database, whose games would be lost");
  const fs::path target = fs::weakly_canonical(path);
  const fs::path unfinished = target.string() + fmt::format(".{}.part", getpid());
  try {
    write_to(unfinished);
    if (fs::exists(status)) fs::permissions(unfinished, status.permissions());
    fs::rename(unfinished, target);
  } catch (...) {
    std::error_code ignored;
    fs::remove(unfinished, ignored);
    throw;
  }
}

}  // namespace tiaojia::arena
