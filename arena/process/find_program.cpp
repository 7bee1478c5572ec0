#include <fmt/format.h>
#include <unistd.h>

#include <cstdlib>

#include "arena/base/unicode.hpp"
#include "arena/base/words.hpp"
#include "arena/process/launch.hpp"

namespace tiaojia::arena {

std::filesystem::path find_program(const std::string& command, const std::filesystem::path& folder,
                                   const std::filesystem::path& base, std::string_view first_path) {
  namespace fs = std::filesystem;
  std::error_code ignored;
  const bool bare = command.find('/') == std::string::npos;
  std::vector<fs::path> places = {base / folder, base};
  if (bare) {
    for (const auto place : split_at(first_path, ":")) places.emplace_back(place);
    const char* path = std::getenv("PATH");
    for (const auto place : split_at(path != nullptr ? path : "/usr/bin:/bin", ":")) {
      places.emplace_back(place);
    }
    places.push_back(fs::read_symlink("/proc/self/exe", ignored).parent_path());
  }
  std::string problem;
  for (const fs::path& place : places) {
    fs::path candidate;
    // Not lexically_normal, which is wrong about ".." behind a symbolic link.
    for (const fs::path& part : fs::absolute(place / command, ignored)) {
      if (part != ".") candidate /= part;
    }
    const bool is_file = fs::is_regular_file(candidate, ignored);
    if (is_file && access(candidate.c_str(), X_OK) == 0) return candidate;
    if (problem.empty() && fs::exists(candidate, ignored)) {
      problem = is_file ? "it is not executable (try chmod +x)" : "it is not a file";
    }
  }
  if (problem.empty()) {
    problem = bare ? "no such program here or on the PATH" : "no such file";
    if (!folder.empty()) problem += fmt::format(" (dir={})", folder.string());
    if (command.find(' ') != std::string::npos) problem += "; arguments belong in args=";
  }
  throw LaunchError(fmt::format("cannot run {}: {}", printable(command), problem));
}

}  // namespace tiaojia::arena
