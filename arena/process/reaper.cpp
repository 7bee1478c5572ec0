#include "arena/process/reaper.hpp"

#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <span>
#include <system_error>
#include <thread>
#include <vector>

#include "arena/process/descriptor.hpp"

namespace tiaojia::arena {
namespace {

using GroupSlots = std::span<ReaperEntry::Slot>;
constexpr std::size_t max_groups = 1 << 14;
constexpr pid_t reserved_slot = -1;

std::atomic<bool> adopting_orphans = false;

[[noreturn]] void reap_when_pipe_closes(int pipe_end, GroupSlots slots) {
  // A signal sent to the arena's process group, or to its name, must not kill the reaper too.
  setsid();
  prctl(PR_SET_NAME, "engine-reaper");
  sigset_t all;
  sigfillset(&all);
  sigprocmask(SIG_SETMASK, &all, nullptr);
  dup2(pipe_end, STDIN_FILENO);
  close_descriptors_from(STDOUT_FILENO, false);
  for (char byte = 0; read(STDIN_FILENO, &byte, 1) < 0 && errno == EINTR;) {
  }
  for (ReaperEntry::Slot& slot : slots) {
    if (slot.group > 0) kill(-slot.group, slot.needs_notice ? SIGTERM : SIGKILL);
    if (!slot.needs_notice) slot.group = 0;
  }
  const auto deadline = std::chrono::steady_clock::now() + time_of_notice;
  for (const ReaperEntry::Slot& slot : slots) {
    while (slot.group > 0 && kill(-slot.group, 0) == 0) {
      if (std::chrono::steady_clock::now() > deadline) {
        kill(-slot.group, SIGKILL);
        break;
      }
      std::this_thread::sleep_for(std::chrono::milliseconds(20));
    }
  }
  _exit(0);
}

struct Reaper {
  Reaper() {
    void* shared = mmap(nullptr, max_groups * sizeof(ReaperEntry::Slot), PROT_READ | PROT_WRITE,
                        MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (shared == MAP_FAILED) throw std::bad_alloc();
    slots = {static_cast<ReaperEntry::Slot*>(shared), max_groups};
    Pipe pipe;
    pid = fork();
    if (pid < 0) throw std::system_error(errno, std::generic_category(), "cannot start a process");
    if (pid == 0) reap_when_pipe_closes(pipe.read_end.get(), slots);
    lifeline = std::move(pipe.write_end);
  }
  ~Reaper() {
    lifeline = {};
    waitpid(pid, nullptr, 0);
  }

  GroupSlots slots;
  pid_t pid = 0;
  Descriptor lifeline;
};

Reaper& the_reaper() {
  static Reaper reaper;
  return reaper;
}

bool is_orphan(pid_t child) {
  const Reaper& reaper = the_reaper();
  return child != reaper.pid && std::none_of(reaper.slots.begin(), reaper.slots.end(),
                                             [&](const auto& slot) { return slot.group == child; });
}

std::vector<pid_t> adopted_orphans() {
  // The kernel hands orphans to the main thread.
  std::vector<pid_t> orphans = children_of(getpid(), getpid());
  std::erase_if(orphans, [](pid_t child) { return !is_orphan(child); });
  return orphans;
}

/// A shell that execs the arena passes its own children on, such as the reader of `> >(tee log)`.
std::vector<pid_t> inherited_children;

}  // namespace

std::vector<pid_t> children_of(pid_t process, pid_t thread) {
  std::ifstream listed("/proc/" + std::to_string(process) + "/task/" + std::to_string(thread) +
                       "/children");
  return {std::istream_iterator<pid_t>(listed), {}};
}

std::vector<pid_t> detached_processes() {
  std::vector<pid_t> orphans = adopted_orphans();
  std::erase_if(orphans, [](pid_t orphan) {
    return std::ranges::count(inherited_children, orphan) > 0 || !is_orphan(getpgid(orphan));
  });
  return orphans;
}

ReaperEntry::ReaperEntry() {
  for (auto& slot : the_reaper().slots) {
    pid_t unused = 0;
    if (slot.group.compare_exchange_strong(unused, reserved_slot)) {
      slot_ = &slot;
      return;
    }
  }
  throw std::runtime_error("too many engine processes at once");
}

ReaperEntry::~ReaperEntry() { slot_->group = 0; }

OrphanAdoption::OrphanAdoption() {
  the_reaper();
  inherited_children = adopted_orphans();
  adopting_orphans = prctl(PR_SET_CHILD_SUBREAPER, 1) == 0;
}

OrphanAdoption::~OrphanAdoption() {
  // Killing an orphan makes its children ours, so repeat.
  for (bool ended_one = true; ended_one;) {
    ended_one = false;
    for (const pid_t orphan : adopted_orphans()) {
      if (std::count(inherited_children.begin(), inherited_children.end(), orphan) != 0) continue;
      if (kill(orphan, SIGKILL) == 0 && waitpid(orphan, nullptr, 0) == orphan) ended_one = true;
    }
  }
  adopting_orphans = false;
  prctl(PR_SET_CHILD_SUBREAPER, 0);
}

void OrphanAdoption::bury_dead() {
  while (adopting_orphans) {
    siginfo_t dead{};
    if (waitid(P_ALL, 0, &dead, WEXITED | WNOHANG | WNOWAIT) != 0) return;
    if (dead.si_pid == 0 || !is_orphan(dead.si_pid)) return;
    waitpid(dead.si_pid, nullptr, WNOHANG);
  }
}

}  // namespace tiaojia::arena
