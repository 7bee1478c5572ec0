#include "arena/process/sandbox.hpp"

#include <algorithm>

#include "arena/base/unicode.hpp"
#include "arena/base/words.hpp"
#include "arena/process/child_process.hpp"

namespace tiaojia::arena {
namespace {

/// Of /etc only what programs need in order to start: root's bot could read the passwords.
std::vector<std::filesystem::path> system_paths() {
  std::vector<std::filesystem::path> paths = {
      "/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/sys/devices/system/cpu"};
  for (const auto& entry : std::filesystem::directory_iterator("/etc")) {
    const std::string name = entry.path().filename();
    for (const char* start : {"alternatives", "java", "ld.so.", "localtime", "python"}) {
      if (name.starts_with(start)) paths.push_back(entry.path());
    }
  }
  return paths;
}

}  // namespace

LaunchSettings confined(const LaunchSettings& open, std::vector<std::filesystem::path> shown) {
  namespace fs = std::filesystem;
  LaunchSettings closed = open;
  // Never a file of that name in the folder, which may hold submissions.
  closed.program = find_program("bwrap", "", "/dev/null");
  std::vector<std::string>& words = closed.arguments;
  words = shell_split(
      "--unshare-all --die-with-parent --new-session --cap-drop ALL --clearenv --setenv LANG "
      "C.UTF-8 "
      "--setenv HOME /tmp --proc /proc --dev /dev --size 268435456 --tmpfs /tmp --setenv PATH");
  words.emplace_back(system_path);
  static const std::vector<fs::path> system = system_paths();
  for (const fs::path& path : system) words.insert(words.end(), {"--ro-bind-try", path, path});

  const fs::path folder = fs::canonical(open.folder.empty() ? "." : open.folder);
  shown.push_back(open.program);
  std::vector<fs::path> bound = system;
  for (fs::path& path : shown) path = fs::absolute(path);
  std::ranges::sort(shown, {}, [](const fs::path& path) { return path.lexically_normal(); });
  for (const fs::path& named : shown) {
    // It may be asked for from the folder, or by the path as it was given.
    const fs::path from_folder =
        folder / named.lexically_relative(fs::absolute(open.folder.empty() ? "." : open.folder));
    for (const fs::path& place : {(named / "").lexically_normal().parent_path(),
                                  (from_folder / "").lexically_normal().parent_path()}) {
      const auto holds_it = [&](const fs::path& outer) {
        return std::ranges::mismatch(outer, place).in1 == outer.end();
      };
      std::error_code ignored;
      if (std::ranges::any_of(bound, holds_it) || !exists(named, ignored)) continue;
      words.insert(words.end(), {"--ro-bind", named, place});
      bound.push_back(place);
    }
  }
  words.insert(words.end(), {"--dir", folder, "--chdir", folder, "--remount-ro", "/",
                             "--remount-ro", "/dev", "--", open.program});
  words.insert(words.end(), open.arguments.begin(), open.arguments.end());
  return closed;
}

void require_sandbox() {
  std::string cause;
  try {
    ChildProcess trial(confined({.program = "/bin/true"}, {}));
    trial.await_exit(SteadyClock::now() + std::chrono::seconds(10));
    const ProcessEnd end = trial.finish({});
    if (end.by_itself && end.exit_status == 0 && end.signal == 0) return;
    cause = "bwrap " + end.text() + ": " + printable(trimmed(trial.error_tail()));
  } catch (const LaunchError& error) {
    cause = std::string(error.what()) + "; install bubblewrap";
  }
  throw std::runtime_error("-sandbox cannot be set up, so no engine is run: " + cause);
}

}  // namespace tiaojia::arena
