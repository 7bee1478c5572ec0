#include "arena/process/launch.hpp"

#include <fmt/format.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <boost/version.hpp>
#include <csignal>
#include <mutex>

#if BOOST_VERSION >= 108600
#include <boost/process/v1/child.hpp>
#include <boost/process/v1/extend.hpp>
namespace boost_process = boost::process::v1;
#else
#include <boost/process/child.hpp>
#include <boost/process/extend.hpp>
namespace boost_process = boost::process;
#endif

#include "arena/process/file_watch.hpp"
#include "arena/process/reaper.hpp"

namespace tiaojia::arena {
namespace {

/// Boost.Process's own pipes would leak into later children, so the child is set up here.
struct ChildSetup : boost_process::extend::handler {
  const LaunchSettings& settings;
  const ReaperEntry& reaper_entry;
  std::array<int, 3> streams;
  std::vector<char*>& words;
  const Descriptor& watch_channel;
  pid_t parent = getpid();

  /// Boost's list of arguments would lose empty ones and the quotes around others.
  template <typename Executor>
  void on_setup(Executor& executor) const {
    executor.exe = words[0];
    executor.cmd_line = words.data();
  }

  /// Runs between fork and exec, where only system calls are safe.
  template <typename Executor>
  void on_exec_setup(Executor& executor) const {
    setpgid(0, 0);
    reaper_entry.enter(getpid(), settings.needs_notice);
    if (settings.dies_with_thread) prctl(PR_SET_PDEATHSIG, SIGKILL);
    // Exit if the arena has died. Nobody would answer a watched child's calls, so it would hang and
    // hold the event's lock for ever.
    if (getppid() != parent) _exit(EXIT_FAILURE);
    for (const int number : {SIGPIPE, SIGXFSZ}) signal(number, SIG_DFL);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, nullptr);
    for (int stream = 0; stream < 3; ++stream) dup2(streams[stream], stream);
    close_descriptors_from(3, true);
    if (!settings.folder.empty() && chdir(settings.folder.c_str()) != 0) {
      executor.set_error(std::error_code(errno, std::system_category()), "setup failed");
      _exit(EXIT_FAILURE);
    }
    if (settings.watch != nullptr) FileWatch::enter(watch_channel);
  }
};

std::string launch_failure(const LaunchSettings& settings, std::error_code error) {
  std::error_code ignored;
  if (!settings.folder.empty() && !is_directory(settings.folder, ignored)) {
    return fmt::format("there is no folder {}", settings.folder.string());
  }
  if (error.value() == ENOENT && exists(settings.program, ignored)) {
    return "the interpreter on its #! line is missing, or the file has CRLF line ends";
  }
  if (error.value() == ENOEXEC) return "it is not built for this machine, or lacks a #! line";
  if (error.value() == EACCES) return "it is not executable (try chmod +x)";
  return error.message();
}

}  // namespace

Launched launch(const LaunchSettings& settings, const ReaperEntry& reaper_entry) {
  static std::once_flag once;
  std::call_once(once, [] {
    std::signal(SIGPIPE, SIG_IGN);
    // If SIGCHLD was inherited as ignored, the kernel would discard exit statuses.
    std::signal(SIGCHLD, SIG_DFL);
  });
  std::vector<char*> words = {const_cast<char*>(settings.program.c_str())};
  for (const std::string& word : settings.arguments) {
    words.push_back(const_cast<char*>(word.c_str()));
  }
  words.push_back(nullptr);

  Pipe input;
  Pipe output;
  Pipe errors;
  const std::array streams = {input.read_end.get(), output.write_end.get(), errors.write_end.get()};
  const Descriptor channel =
      settings.watch != nullptr ? settings.watch->expect_child() : Descriptor();
  try {
    boost_process::child child(ChildSetup{{}, settings, reaper_entry, streams, words, channel});
    child.detach();
  } catch (const std::system_error& error) {
    // A failed exec leaves a zombie.
    if (reaper_entry.group() > 0) waitpid(reaper_entry.group(), nullptr, 0);
    throw LaunchError(fmt::format("cannot run {}: {}", settings.program.string(),
                                  launch_failure(settings, error.code())));
  }
  if (reaper_entry.group() <= 0) {
    throw LaunchError(fmt::format("cannot run {}: it was killed", settings.program.string()));
  }
  return {reaper_entry.group(), std::move(input.write_end), std::move(output.read_end),
          std::move(errors.read_end)};
}

}  // namespace tiaojia::arena
