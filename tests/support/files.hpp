#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tiaojia::test {

/// The variable TIAOJIA_TEST_ENGINE, with which scripts/test-cross has the tests run another build.
std::optional<std::string> foreign_engine();

/// A test target that runs one of these names it in add_dependencies.
inline std::string engine_program() {
  return foreign_engine().value_or(TIAOJIA_BIN_DIR "/tiaojia");
}
inline std::string arena_program() { return TIAOJIA_BIN_DIR "/tiaojia-arena"; }
inline std::string test_program(const std::string& name) { return TIAOJIA_TEST_BIN_DIR "/" + name; }

inline std::string source_path(const std::string& path) { return TIAOJIA_SOURCE_DIR "/" + path; }
inline std::string vector_path(const std::string& name) {
  return source_path("tests/vectors/" + name);
}

/// Throws if the file cannot be read.
std::string read_file(const std::filesystem::path& path);

std::vector<std::string> lines_of(std::string_view text);

/// A new folder, removed with all that it holds.
class TempDir {
 public:
  TempDir();
  ~TempDir();
  TempDir(const TempDir&) = delete;
  TempDir& operator=(const TempDir&) = delete;

  const std::filesystem::path& path() const { return path_; }
  std::string operator/(const std::string& name) const { return (path_ / name).string(); }

  /// These make any folders on the way, and return the file's path.
  std::string write(const std::string& name, std::string_view contents) const;
  std::string write_executable(const std::string& name, std::string_view contents) const;

 private:
  std::filesystem::path path_;
};

}  // namespace tiaojia::test
