#include "engine/support/output.hpp"

#include <cerrno>
#include <cstdio>
#include <fstream>
#include <stdexcept>
#include <string>
#include <string_view>
#include <system_error>

namespace tiaojia {
namespace {

bool has_sqlite_header(const std::filesystem::path& path) {
  // Reading a pipe or a terminal would wait, and take what was meant for another.
  if (std::error_code ignored; !std::filesystem::is_regular_file(path, ignored)) return false;
  std::string start(15, '\0');
  std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start));
  return start == "SQLite format 3";
}

}  // namespace

void refuse_to_overwrite_database(const std::filesystem::path& path) {
  const std::string name = path.string();
  for (const std::string_view suffix : {"", "-wal", "-shm", "-journal"}) {
    if (name.ends_with(suffix) && has_sqlite_header(name.substr(0, name.size() - suffix.size()))) {
      throw std::runtime_error("cannot write " + name + ": it is " +
                               (suffix.empty() ? "" : "part of ") +
                               "a database, whose games would be lost");
    }
  }
}

void flush_standard_output() {
  if (std::fflush(stdout) == 0 && std::ferror(stdout) == 0) return;
  throw std::system_error(errno, std::generic_category(), "cannot write to standard output");
}

}  // namespace tiaojia
