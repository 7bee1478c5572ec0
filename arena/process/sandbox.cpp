#include "arena/process/sandbox.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>

#include "arena/base/unicode.hpp"
#include "arena/base/words.hpp"
#include "arena/process/child_process.hpp"

namespace tiaojia::arena {
namespace {

/// From /etc, only what programs need to start. A bot run by root could otherwise read /etc/shadow.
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

constexpr std::uintmax_t scratch_bytes = 256 << 20;

std::uintmax_t bytes_below(const std::filesystem::path& folder) {
  constexpr std::uintmax_t page = 4096;
  std::uintmax_t bytes = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder))
    bytes += entry.is_regular_file() ? entry.file_size() + page : 0;
  return bytes;
}

/// Libraries look up the user's name, but a bot must not see the host's users. So the sandbox gets
/// its own one-line passwd file.
std::string first_steps(bool copies_folder) {
  return fmt::format(R"(echo player:x:{}:{}::/tmp:/bin/sh >/tmp/.passwd && {} exec "$0" "$@")",
                     getuid(), getgid(), copies_folder ? "cp -R /.kept/. . &&" : "");
}

}  // namespace

LaunchSettings confined(const LaunchSettings& open, Confinement given) {
  namespace fs = std::filesystem;
  std::vector<fs::path>& shown = given.shown;
  LaunchSettings closed = open;
  // Do not look in the current folder, where a submission could be named bwrap.
  closed.program = find_program("bwrap", "", "/dev/null");
  std::vector<std::string>& words = closed.arguments;
  words = shell_split(
      "--unshare-all --die-with-parent --new-session --cap-drop ALL --clearenv --setenv LANG "
      "C.UTF-8 "
      "--setenv HOME /tmp --setenv USER player --symlink /tmp/.passwd /etc/passwd --proc /proc "
      "--dev /dev --setenv PATH");
  words.emplace_back(system_path);
  // Java would size its heap from the host's memory, and hit the cap before collecting garbage.
  if (open.memory_megabytes > 0)
    words.insert(words.end(),
                 {"--setenv", "JAVA_TOOL_OPTIONS",
                  fmt::format("-XX:MaxRAM={}m -XX:MaxRAMPercentage=70", open.memory_megabytes)});
  const auto add_scratch = [&](const fs::path& place, std::uintmax_t bytes) {
    words.insert(words.end(), {"--size", std::to_string(bytes), "--tmpfs", place});
    closed.scratch_folders.push_back(place);
  };
  for (const char* place : {"/tmp", "/dev/shm"}) add_scratch(place, scratch_bytes);
  static const std::vector<fs::path> system = system_paths();
  for (const fs::path& path : system) words.insert(words.end(), {"--ro-bind-try", path, path});

  const fs::path folder = fs::canonical(open.folder.empty() ? "." : open.folder);
  shown.push_back(open.program);
  std::vector<fs::path> bound = system;
  if (given.copies_folder) {
    const std::uintmax_t bytes = bytes_below(folder);
    add_scratch(folder, scratch_bytes + bytes);
    words.insert(words.end(), {"--ro-bind", folder, "/.kept"});
    bound.push_back(folder);
    if (open.memory_megabytes > 0)
      closed.memory_megabytes += static_cast<std::int64_t>(bytes >> 20);
  }
  if (!given.output.empty()) words.insert(words.end(), {"--bind", given.output, given.output});
  for (fs::path& path : shown) path = fs::absolute(path);
  std::ranges::sort(shown, {}, [](const fs::path& path) { return path.lexically_normal(); });
  for (const fs::path& named : shown) {
    // The program may open it relative to its folder or by the path as given, so bind both.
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
  words.insert(words.end(),
               {"--dir", folder, "--chdir", folder, "--remount-ro", "/", "--remount-ro", "/dev",
                "--", "/bin/sh", "-c", first_steps(given.copies_folder), open.program});
  words.insert(words.end(), open.arguments.begin(), open.arguments.end());
  return closed;
}

void require_sandbox() {
  std::string cause;
  try {
    ChildProcess trial(confined({.program = "/bin/true"}));
    trial.await_exit(SteadyClock::now() + std::chrono::seconds(10));
    const ProcessEnd end = trial.finish({});
    if (end.by_itself && end.exit_status == 0 && end.signal == 0) return;
    cause = "bwrap " + end.text() + ": " + printable(trimmed(trial.error_tail()));
    cause +=
        cause.find("--size") != std::string::npos
            ? "\n  Install bubblewrap 0.7 or later."
            : "\n  Bubblewrap needs user namespaces. Ubuntu 24.04 allows them after: sudo sysctl "
              "kernel.apparmor_restrict_unprivileged_userns=0. In a container, allow the container "
              "to create them.";
  } catch (const LaunchError& error) {
    cause = std::string(error.what()) + "; install bubblewrap";
  }
  throw std::runtime_error(
      "-sandbox cannot be set up, so no engine is run: " + cause +
      "\n  If you trust the bots, -no-sandbox runs them with your own rights.");
}

}  // namespace tiaojia::arena
