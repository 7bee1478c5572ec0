#include "engine/solver/file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <bit>
#include <cstring>
#include <utility>

#include "engine/solver/error.hpp"

namespace tiaojia {

File::File(int descriptor, std::string name, std::string_view action)
    : descriptor_(descriptor), name_(std::move(name)) {
  if (descriptor < 0) fail(action);
}

File::File(File&& other) noexcept
    : descriptor_(std::exchange(other.descriptor_, -1)), name_(std::move(other.name_)) {}

File::~File() {
  if (descriptor_ >= 0) close(descriptor_);
}

File File::to_read(const std::filesystem::path& path) {
  return {open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK), path, "open"};
}

File File::to_write(const std::filesystem::path& path) {
  File file(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666), path, "write");
  if (flock(file.descriptor_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    throw TableError(fmt::format("another process is working on {}", file.name_));
  }
  return file;
}

File File::in_memory() { return {memfd_create("table", MFD_CLOEXEC), "a table in memory", "make"}; }

void File::fail(std::string_view action) const {
  const std::string cause = std::generic_category().message(errno);
  throw TableError(fmt::format("cannot {} {}: {}", action, name_, cause));
}

std::uint64_t File::size() const {
  struct stat status{};
  if (fstat(descriptor_, &status) != 0) fail("read");
  return status.st_size;
}

std::optional<std::string> File::read(std::uint64_t offset, std::uint64_t bytes) const {
  if (const std::uint64_t end = size(); offset > end || bytes > end - offset) return {};
  std::string text(bytes, '\0');
  for (std::size_t done = 0; done < bytes;) {
    const ssize_t step =
        pread(descriptor_, &text[done], bytes - done, static_cast<off_t>(offset + done));
    if (step == 0) return {};
    if (step < 0 && errno != EINTR) fail("read");
    done += std::max<ssize_t>(step, 0);
  }
  return text;
}

void File::write(std::uint64_t offset, std::string_view bytes) const {
  for (std::size_t done = 0; done < bytes.size();) {
    const ssize_t step =
        pwrite(descriptor_, &bytes[done], bytes.size() - done, static_cast<off_t>(offset + done));
    if (step < 0 && errno != EINTR) fail("write");
    done += std::max<ssize_t>(step, 0);
  }
}

void File::truncate(std::uint64_t bytes) const {
  if (ftruncate(descriptor_, static_cast<off_t>(bytes)) != 0) fail("write");
}

void File::publish(const std::filesystem::path& path) {
  if (fsync(descriptor_) != 0 || rename(name_.c_str(), path.c_str()) != 0) fail("write");
  name_ = path;
}

static_assert(std::endian::native == std::endian::little);

void append_number(std::string& bytes, std::uint64_t number) {
  bytes.append(number_bytes, '\0');
  std::memcpy(&bytes[bytes.size() - number_bytes], &number, number_bytes);
}

std::uint64_t number_at(std::string_view bytes, std::size_t index) {
  std::uint64_t number = 0;
  std::memcpy(&number, &bytes[index * number_bytes], number_bytes);
  return number;
}

}  // namespace tiaojia
