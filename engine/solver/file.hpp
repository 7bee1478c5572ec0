#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "engine/support/platform.hpp"

namespace tiaojia {

// An open file, read and written at given offsets, so threads may share it. Throws TableError.
class File {
 public:
  static File to_read(const std::filesystem::path& path);
  // Creates the file if it is missing. Throws if another process has it open for writing.
  static File to_write(const std::filesystem::path& path);
  static File in_memory();

  const std::string& name() const { return name_; }
  std::uint64_t size() const;
  // Returns nullopt if the file ends too soon.
  std::optional<std::string> read(std::uint64_t offset, std::uint64_t bytes) const;
  void write(std::uint64_t offset, std::string_view bytes) const;
  void truncate(std::uint64_t bytes) const;
  // Flushes the file to disk and then renames it, so that `path` never holds a partial file.
  void publish(const std::filesystem::path& path);

 private:
  File(std::unique_ptr<platform::Storage> storage, std::string name);

  std::unique_ptr<platform::Storage> storage_;
  std::string name_;
};

// Numbers are stored as eight bytes, little-endian.
constexpr std::size_t number_bytes = 8;
void append_number(std::string& bytes, std::uint64_t number);
std::uint64_t number_at(std::string_view bytes, std::size_t index);

}  // namespace tiaojia
