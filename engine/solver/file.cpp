#include "engine/solver/file.hpp"

#include <fmt/format.h>

#include <bit>
#include <cstring>
#include <mutex>
#include <span>
#include <system_error>
#include <utility>

#include "engine/solver/error.hpp"

namespace tiaojia {
namespace {

class MemoryStorage : public platform::Storage {
 public:
  std::uint64_t size() override {
    const std::lock_guard lock(mutex_);
    return contents_.size();
  }
  std::size_t read(std::uint64_t offset, std::span<char> bytes) override {
    const std::lock_guard lock(mutex_);
    return offset < contents_.size() ? contents_.copy(bytes.data(), bytes.size(), offset) : 0;
  }
  std::size_t write(std::uint64_t offset, std::string_view bytes) override {
    const std::lock_guard lock(mutex_);
    if (contents_.size() < offset) contents_.resize(offset);
    contents_.replace(offset, bytes.size(), bytes);
    return bytes.size();
  }
  void resize(std::uint64_t bytes) override {
    const std::lock_guard lock(mutex_);
    contents_.resize(bytes);
  }
  void sync() override {}

 private:
  std::mutex mutex_;
  std::string contents_;
};

template <typename Call>
auto naming_failure(std::string_view action, const std::string& name, Call call) {
  try {
    return call();
  } catch (const std::system_error& error) {
    // The portable condition has the same words on every system.
    throw TableError(fmt::format("cannot {} {}: {}", action, name,
                                 error.code().default_error_condition().message()));
  }
}

}  // namespace

File::File(std::unique_ptr<platform::Storage> storage, std::string name)
    : storage_(std::move(storage)), name_(std::move(name)) {}

File File::to_read(const std::filesystem::path& path) {
  const std::string name = path.string();
  return {naming_failure("open", name, [&] { return platform::open_to_read(path); }), name};
}

File File::to_write(const std::filesystem::path& path) {
  const std::string name = path.string();
  auto storage = naming_failure("write", name, [&] { return platform::open_to_write(path); });
  if (!storage) throw TableError(fmt::format("another process is working on {}", name));
  return {std::move(storage), name};
}

File File::in_memory() { return {std::make_unique<MemoryStorage>(), "a table in memory"}; }

std::uint64_t File::size() const {
  return naming_failure("read", name_, [&] { return storage_->size(); });
}

std::optional<std::string> File::read(std::uint64_t offset, std::uint64_t bytes) const {
  if (const std::uint64_t end = size(); offset > end || bytes > end - offset) return {};
  std::string text(bytes, '\0');
  for (std::size_t done = 0; done < bytes;) {
    const std::size_t step = naming_failure("read", name_, [&] {
      return storage_->read(offset + done, std::span(text).subspan(done));
    });
    if (step == 0) return {};
    done += step;
  }
  return text;
}

void File::write(std::uint64_t offset, std::string_view bytes) const {
  naming_failure("write", name_, [&] {
    for (std::size_t done = 0; done < bytes.size();) {
      done += storage_->write(offset + done, bytes.substr(done));
    }
  });
}

void File::truncate(std::uint64_t bytes) const {
  naming_failure("write", name_, [&] { storage_->resize(bytes); });
}

void File::publish(const std::filesystem::path& path) {
  naming_failure("write", name_, [&] {
    storage_->sync();
    std::filesystem::rename(name_, path);
  });
  name_ = path.string();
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
