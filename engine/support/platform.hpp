#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// All that the engine needs of an operating system beyond the standard library, except for
// limits.hpp. The files in platform/ define both. Text is UTF-8 on every system.
namespace tiaojia::platform {

// Zeroed memory, or null if it cannot be had.
void* allocate_pages(std::size_t bytes);
void free_pages(void* memory, std::size_t bytes);
// Does nothing where a program cannot simply ask for them.
void prefer_huge_pages(void* memory, std::size_t bytes);

// Bytes that are read and written at given offsets, so threads may share them. A read or a write
// may do only a part, and returns how much. Failures throw std::system_error.
class Storage {
 public:
  Storage() = default;
  Storage(const Storage&) = delete;
  Storage& operator=(const Storage&) = delete;
  virtual ~Storage() = default;

  virtual std::uint64_t size() = 0;
  // Returns 0 at the end.
  virtual std::size_t read(std::uint64_t offset, std::span<char> bytes) = 0;
  virtual std::size_t write(std::uint64_t offset, std::string_view bytes) = 0;
  virtual void resize(std::uint64_t bytes) = 0;
  // Waits until the disk has it all.
  virtual void sync() = 0;
};

std::unique_ptr<Storage> open_to_read(const std::filesystem::path& path);
// Makes the file if it is missing. Returns null while it is already open in this way. It can be
// renamed while it is open.
std::unique_ptr<Storage> open_to_write(const std::filesystem::path& path);

// Makes the console show UTF-8 and obey escape sequences, until the program ends.
void prepare_console();
// The words of the command line, beginning with the program's name.
std::vector<std::string> arguments(int argc, const char* const* argv);
// The word as it must be typed on this system's command line.
std::string quoted_argument(std::string_view word);

// Waits for some bytes, and takes no more than have come. Empty at the end of the input.
std::string read_standard_input();
// A name for the file that standard output goes to, if it goes to one.
std::filesystem::path standard_output_path();
bool standard_error_is_terminal();

}  // namespace tiaojia::platform
