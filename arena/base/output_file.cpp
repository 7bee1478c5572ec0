#include "arena/base/output_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <fstream>
#include <thread>

#include "arena/base/errors.hpp"
#include "arena/base/signals.hpp"
#include "arena/base/unicode.hpp"
#include "engine/support/output.hpp"

namespace tiaojia::arena {
namespace {

[[noreturn]] void fail_to_write(const std::filesystem::path& path, int cause = errno) {
  throw std::system_error(cause, std::generic_category(), "cannot write " + path.string());
}

bool ends_within_a_line(const std::filesystem::path& path) {
  if (!is_regular_file(path)) return false;
  std::ifstream file(path, std::ios::binary);
  char last = '\n';
  file.seekg(-1, std::ios::end).get(last);
  return last != '\n';
}

}  // namespace

OutputFile::OutputFile(std::filesystem::path path) : path_(std::move(path)) {
  refuse_to_overwrite_database(path_);
  if (is_directory(path_)) fail_to_write(path_, EISDIR);
  const auto nearest = exists(path_) ? path_ : absolute(path_).parent_path() / "";
  if (faccessat(AT_FDCWD, nearest.c_str(), W_OK, AT_EACCESS) != 0) fail_to_write(path_);
}

void OutputFile::open() {
  if (file_) return;
  // Poll, because Ctrl-C cannot interrupt a blocking open() of a named pipe without a reader.
  int descriptor = -1;
  while ((descriptor = ::open(path_.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC | O_NONBLOCK,
                              0666)) < 0) {
    if (errno != ENXIO || !is_fifo(path_) || stop_signal_came()) fail_to_write(path_);
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
  fcntl(descriptor, F_SETFL, O_APPEND);
  file_.reset(fdopen(descriptor, "a"));
  if (!file_) fail_to_write(path_);
  std::setvbuf(file_.get(), nullptr, _IONBF, 0);
  is_terminal_ = isatty(fileno(file_.get())) != 0;
}

void OutputFile::append(std::string_view text) {
  std::string bytes = !file_ && ends_within_a_line(path_) ? "\n" : "";
  open();
  bytes += is_terminal_ ? without_controls(text) : text;
  if (std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) != bytes.size()) fail_to_write(path_);
}

void OutputFile::clear() {
  if (is_regular_file(path_)) resize_file(path_, 0);
}

void replace_file(const std::filesystem::path& path,
                  const std::function<void(const TextSink&)>& write) {
  namespace fs = std::filesystem;
  const fs::file_status status = fs::status(path);
  if (fs::exists(status) && !fs::is_regular_file(status)) {
    OutputFile device(path);
    return write([&](std::string_view text) { device.append(text); });
  }
  refuse_to_overwrite_database(path);
  const std::atomic<bool>& stop = catch_stop_signals();
  const fs::path target = fs::weakly_canonical(path);
  const fs::path unfinished = target.string() + fmt::format(".{}.part", getpid());
  try {
    std::ofstream file(unfinished, std::ios::binary);
    if (!file) fail_to_write(path);
    write([&](std::string_view text) {
      if (stop) throw Interrupted();
      if (!(file << text)) fail_to_write(path);
    });
    file.close();
    if (!file) fail_to_write(path);
    if (fs::exists(status)) fs::permissions(unfinished, status.permissions());
    fs::rename(unfinished, target);
  } catch (...) {
    std::error_code ignored;
    fs::remove(unfinished, ignored);
    throw;
  }
}

bool same_file(const std::filesystem::path& a, const std::filesystem::path& b) {
  if (a.empty() || b.empty()) return false;
  std::error_code ignored;
  // Any number of writers can share a terminal or /dev/null.
  if (exists(a, ignored)) return is_regular_file(a, ignored) && equivalent(a, b, ignored);
  return weakly_canonical(absolute(a), ignored) == weakly_canonical(absolute(b), ignored);
}

std::vector<std::filesystem::path> database_files(const std::filesystem::path& database) {
  return {database, database.string() + "-wal", database.string() + "-shm"};
}

}  // namespace tiaojia::arena
