#pragma once

#include <cstdio>
#include <filesystem>
#include <functional>
#include <memory>
#include <string_view>
#include <vector>

// Output files that users ask for. These never overwrite a database. Every error names the file.
namespace tiaojia::arena {

/// A file that is written piece by piece, unbuffered so that programs can share it.
class OutputFile {
 public:
  /// Throws if the file is not writable. The file is not touched before the first use.
  explicit OutputFile(std::filesystem::path path);

  /// The first call starts a new line if the existing file does not end with a newline.
  void append(std::string_view text);
  void clear();

 private:
  void open();

  std::filesystem::path path_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_{nullptr, std::fclose};
  bool is_terminal_ = false;
};

using TextSink = std::function<void(std::string_view)>;

/// Replaces the file only once all of it is written, and leaves nothing behind after Ctrl-C.
void replace_file(const std::filesystem::path& path,
                  const std::function<void(const TextSink&)>& write);

/// Whether the paths lead to one file, which need not exist yet.
bool same_file(const std::filesystem::path& a, const std::filesystem::path& b);

/// A database, and the two files that SQLite keeps beside it in WAL mode.
std::vector<std::filesystem::path> database_files(const std::filesystem::path& database);

}  // namespace tiaojia::arena
