#include "tests/support/program.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <stdexcept>
#include <system_error>
#include <thread>
#include <utility>

#include "tests/support/files.hpp"

namespace tiaojia::test {
namespace {

using Steady = std::chrono::steady_clock;

void close_once(int& descriptor) {
  if (descriptor >= 0) close(std::exchange(descriptor, -1));
}

void collect(int& descriptor, std::string& text) {
  std::array<char, 1 << 14> block;
  const ssize_t count = read(descriptor, block.data(), block.size());
  if (count > 0) {
    char* end = block.data() + count;
    // On Windows a line ends with CR LF.
    if (foreign_engine()) end = std::remove(block.data(), end, '\r');
    text.append(block.data(), end);
  }
  if (count == 0) close_once(descriptor);
}

}  // namespace

Child::Child(const Arguments& command, const std::filesystem::path& folder) {
  std::signal(SIGPIPE, SIG_IGN);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  const std::array ours = {&input_, &output_, &errors_};
  std::array<int, 3> theirs{};
  for (int stream = 0; stream < 3; ++stream) {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) throw std::system_error(errno, std::generic_category());
    theirs[stream] = ends[stream == 0 ? 0 : 1];
    *ours[stream] = ends[stream == 0 ? 1 : 0];
    posix_spawn_file_actions_adddup2(&actions, theirs[stream], stream);
  }
  fcntl(input_, F_SETFL, O_NONBLOCK);
  if (!folder.empty()) posix_spawn_file_actions_addchdir_np(&actions, folder.c_str());

  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t all;
  sigfillset(&all);
  posix_spawnattr_setsigdefault(&attributes, &all);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF);

  std::vector<char*> words(command.size() + 1);
  std::transform(command.begin(), command.end(), words.begin(),
                 [](const std::string& word) { return const_cast<char*>(word.c_str()); });
  const int error = posix_spawnp(&pid_, words[0], &actions, &attributes, words.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  posix_spawnattr_destroy(&attributes);
  for (int& descriptor : theirs) close_once(descriptor);
  if (error != 0) {
    for (int* descriptor : ours) close_once(*descriptor);
    throw std::system_error(error, std::generic_category(), "cannot run " + command[0]);
  }
}

Child::~Child() {
  if (!reaped_) {
    kill(-pid_, SIGKILL);
    waitpid(pid_, nullptr, 0);
  }
  for (int* descriptor : {&input_, &output_, &errors_}) close_once(*descriptor);
}

void Child::signal(int number) const {
  if (!reaped_) kill(pid_, number);
}

void Child::close_input() { close_once(input_); }

bool Child::pump(Deadline deadline, bool writing) {
  const auto left = std::chrono::ceil<Patience>(deadline - Steady::now()).count();
  if (left < 0) return false;
  std::array<pollfd, 3> waits = {
      {{output_, POLLIN, 0}, {errors_, POLLIN, 0}, {writing ? input_ : -1, POLLOUT, 0}}};
  if (poll(waits.data(), waits.size(), static_cast<int>(left)) == 0) return false;
  if (waits[0].revents != 0) collect(output_, collected_.out);
  if (waits[1].revents != 0) collect(errors_, collected_.err);
  return true;
}

void Child::send_bytes(std::string_view bytes) {
  const Deadline deadline = Steady::now() + generous;
  while (!bytes.empty()) {
    const ssize_t count = write(input_, bytes.data(), bytes.size());
    if (count >= 0) {
      bytes.remove_prefix(count);
    } else if (errno != EAGAIN) {
      return;
    } else if (!pump(deadline, true)) {
      throw std::runtime_error("the program does not read its input");
    }
  }
}

std::optional<std::string> Child::read_line(Patience patience) {
  const Deadline deadline = Steady::now() + patience;
  std::string& out = collected_.out;
  while (out.find('\n') == std::string::npos) {
    if (output_ < 0 || !pump(deadline, false)) return std::nullopt;
  }
  std::string line = out.substr(0, out.find('\n'));
  out.erase(0, line.size() + 1);
  return line;
}

std::vector<std::string> Child::read_until(std::string_view prefix, Patience patience) {
  const Deadline deadline = Steady::now() + patience;
  std::vector<std::string> lines;
  while (auto line = read_line(std::chrono::ceil<Patience>(deadline - Steady::now()))) {
    lines.push_back(*line);
    if (line->starts_with(prefix)) return lines;
  }
  std::string message = "no line starts with '" + std::string(prefix) + "'. Output:\n";
  for (const std::string& line : lines) message += line + '\n';
  throw std::runtime_error(message + "Errors:\n" + collected_.err);
}

Finished Child::wait(Patience patience) {
  const Deadline deadline = Steady::now() + patience;
  while ((output_ >= 0 || errors_ >= 0) && pump(deadline, false)) {
  }
  while (!reaped_) {
    int status = 0;
    rusage usage{};
    reaped_ = wait4(pid_, &status, WNOHANG, &usage) == pid_;
    if (reaped_) {
      collected_.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
      collected_.peak_kilobytes = usage.ru_maxrss;
    } else if (Steady::now() > deadline) {
      throw std::runtime_error("the program does not end. Output:\n" + collected_.out +
                               "Errors:\n" + collected_.err);
    } else {
      std::this_thread::sleep_for(Patience(1));
    }
  }
  return collected_;
}

Finished run_program(const Arguments& command, std::string_view input,
                     const std::filesystem::path& folder) {
  Child child(command, folder);
  child.send_bytes(input);
  child.close_input();
  return child.wait();
}

}  // namespace tiaojia::test
