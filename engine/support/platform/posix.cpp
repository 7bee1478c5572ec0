// What Linux, macOS and emscripten have in common.
#include <fcntl.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <system_error>

#include "engine/support/platform.hpp"
#include "engine/support/text.hpp"

namespace tiaojia::platform {
namespace {

template <typename Call>
auto despite_signals(Call call) {
  auto result = call();
  while (result < 0 && errno == EINTR) result = call();
  return result;
}

template <typename Call>
auto checked(Call call) {
  const auto result = despite_signals(call);
  if (result < 0) throw std::system_error(errno, std::generic_category());
  return result;
}

class PosixFile : public Storage {
 public:
  PosixFile(const std::filesystem::path& path, int flags)
      : descriptor_(checked([&] { return open(path.c_str(), flags | O_CLOEXEC, 0666); })) {}
  ~PosixFile() override { close(descriptor_); }

  // A file system without locks counts as free.
  bool lock() const { return flock(descriptor_, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK; }

  std::uint64_t size() override {
    struct stat status{};
    checked([&] { return fstat(descriptor_, &status); });
    return status.st_size;
  }
  std::size_t read(std::uint64_t offset, std::span<char> bytes) override {
    return checked(
        [&] { return pread(descriptor_, bytes.data(), bytes.size(), static_cast<off_t>(offset)); });
  }
  std::size_t write(std::uint64_t offset, std::string_view bytes) override {
    return checked([&] {
      return pwrite(descriptor_, bytes.data(), bytes.size(), static_cast<off_t>(offset));
    });
  }
  void resize(std::uint64_t bytes) override {
    checked([&] { return ftruncate(descriptor_, static_cast<off_t>(bytes)); });
  }
  void sync() override {
    checked([&] { return fsync(descriptor_); });
  }

 private:
  int descriptor_;
};

}  // namespace

void* allocate_pages(std::size_t bytes) {
  void* memory = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  return memory == MAP_FAILED ? nullptr : memory;
}

void free_pages(void* memory, std::size_t bytes) { munmap(memory, bytes); }

std::unique_ptr<Storage> open_to_read(const std::filesystem::path& path) {
  // Opening a named pipe would otherwise wait for a writer.
  return std::make_unique<PosixFile>(path, O_RDONLY | O_NONBLOCK);
}

std::unique_ptr<Storage> open_to_write(const std::filesystem::path& path) {
  auto file = std::make_unique<PosixFile>(path, O_RDWR | O_CREAT);
  if (!file->lock()) return nullptr;
  return file;
}

void prepare_console() {}

std::vector<std::string> arguments(int argc, const char* const* argv) {
  return {argv, argv + argc};
}

std::string quoted_argument(std::string_view word) { return shell_quoted(word); }

std::string read_standard_input() {
  std::array<char, 16384> bytes;
  const ssize_t size =
      despite_signals([&] { return read(STDIN_FILENO, bytes.data(), bytes.size()); });
  return {bytes.data(), static_cast<std::size_t>(std::max<ssize_t>(size, 0))};
}

std::filesystem::path standard_output_path() { return "/dev/stdout"; }

bool standard_error_is_terminal() { return isatty(STDERR_FILENO) != 0; }

}  // namespace tiaojia::platform
