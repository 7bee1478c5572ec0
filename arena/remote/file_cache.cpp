#include "arena/remote/file_cache.hpp"

#include <fcntl.h>
#include <sys/file.h>

#include <cerrno>
#include <chrono>
#include <cstdlib>
#include <stdexcept>
#include <system_error>

#include "arena/base/digest.hpp"
#include "arena/base/unicode.hpp"
#include "arena/remote/host_plan.hpp"

namespace tiaojia::arena {
namespace {

namespace fs = std::filesystem;

constexpr std::chrono::days time_in_cache{30};

fs::path users_cache() {
  for (const auto& [variable, below] :
       {std::pair{"XDG_CACHE_HOME", "tiaojia"}, {"HOME", ".cache/tiaojia"}}) {
    if (const char* folder = std::getenv(variable); folder != nullptr && folder[0] == '/')
      return fs::path(folder) / below;
  }
  throw std::runtime_error("it has no HOME for its cache; give -worker a cache=DIR");
}

bool is_digest(const std::string& text) {
  return text.size() == 64 && text.find_first_not_of("0123456789abcdef") == std::string::npos;
}

Descriptor open_lock(const fs::path& file) {
  return Descriptor(open(file.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600));
}

/// Players are often private.
fs::path private_folder(const fs::path& folder) {
  if (create_directories(folder)) permissions(folder, fs::perms::owner_all);
  return canonical(folder);
}

}  // namespace

FileCache::FileCache(fs::path folder) {
  if (folder.empty()) folder = users_cache();
  try {
    files_ = private_folder(folder / "worker-files");
    open_run_folder(private_folder(folder / "worker-runs"));
  } catch (const std::system_error& error) {
    throw std::runtime_error("cannot keep a cache in " + printable(folder.string()) + ": " +
                             error.code().message() + "; give -worker another cache=DIR");
  }
  forget_unused_files();
}

FileCache::~FileCache() {
  // On NFS an open file would keep its folder from being removed.
  run_lock_ = {};
  std::error_code ignored;
  remove_all(run_folder_, ignored);
}

void FileCache::open_run_folder(const fs::path& runs) {
  // A lock need not reach other hosts, so each host clears away only its own runs.
  const std::string host = digest(name_of_this_host()).substr(0, 16);
  const Descriptor turn = open_lock(runs / host);
  flock(turn.get(), LOCK_EX);
  std::error_code ignored;
  for (const fs::path& run : fs::directory_iterator(runs)) {
    if (run.filename().string().starts_with(host + "-") &&
        flock(open_lock(run / "lock").get(), LOCK_EX | LOCK_NB) == 0)
      remove_all(run, ignored);
  }
  std::string name = runs / (host + "-XXXXXX");
  if (mkdtemp(name.data()) == nullptr) throw std::system_error(errno, std::generic_category());
  run_folder_ = name;
  run_lock_ = open_lock(run_folder_ / "lock");
  flock(run_lock_.get(), LOCK_EX);
}

void FileCache::forget_unused_files() const {
  const auto oldest = fs::file_time_type::clock::now() - time_in_cache;
  std::error_code gone;
  for (const fs::path& file : fs::directory_iterator(files_)) {
    if (is_digest(file.filename()) && last_write_time(file, gone) < oldest && !gone)
      remove(file, gone);
  }
}

fs::path FileCache::path_of(const std::string& digest) const {
  if (!is_digest(digest)) throw std::runtime_error("'" + printable(digest, 80) + "' is no digest");
  return files_ / digest;
}

bool FileCache::has(const std::string& digest) const {
  const fs::path file = path_of(digest);
  std::error_code missing;
  last_write_time(file, fs::file_time_type::clock::now(), missing);
  return !missing && file_digest(file) == digest;
}

void FileCache::add(const fs::path& file, const std::string& digest) const {
  permissions(file, fs::perms::owner_read | fs::perms::group_read | fs::perms::others_read);
  // On NFS, replacing a file that another host is reading would fail that reading.
  if (!has(digest)) rename(file, path_of(digest));
  remove(file);
}

}  // namespace tiaojia::arena
