#pragma once

#include <cstdio>
#include <filesystem>
#include <functional>
#include <memory>
#include <string_view>
#include <vector>

// The files that users ask for. None ever is a database, and every failure throws with the name.
namespace tiaojia::arena {

/// A file that is written piece by piece, unbuffered so that programs can share it.
class OutputFile {
 public:
  /// Throws if it could not be written. The file is not touched before the first use.
  explicit OutputFile(std::filesystem::path path);

  /// Goes on a new line if the file, as it was found, ends within one.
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
