#pragma once

#include <sys/types.h>

#include <atomic>
#include <chrono>
#include <vector>

namespace tiaojia::arena {

/// The child processes that one thread has started or adopted.
std::vector<pid_t> children_of(pid_t process, pid_t thread);

/// Orphans that engines have left behind in separate process groups.
std::vector<pid_t> detached_processes();

/// Between SIGTERM and SIGKILL; see LaunchSettings::needs_notice.
inline constexpr std::chrono::seconds time_of_notice{2};

/// An entry in the list of process groups to kill if this program dies, even by SIGKILL. A small
/// separate process, the reaper, waits for that. The kernel's parent-death signal is not enough: it
/// would reach an engine's wrapper script, but not the script's children.
class ReaperEntry {
 public:
  ReaperEntry();
  ~ReaperEntry();
  ReaperEntry(const ReaperEntry&) = delete;
  ReaperEntry& operator=(const ReaperEntry&) = delete;

  /// A new child calls this between fork and exec, so it never runs unlisted.
  void enter(pid_t group, bool needs_notice) const {
    slot_->needs_notice = needs_notice;
    slot_->group = group;
  }
  /// Not positive until a child has entered.
  pid_t group() const { return slot_->group; }

  struct Slot {
    std::atomic<pid_t> group;
    std::atomic<bool> needs_notice;
  };

 private:
  Slot* slot_;
};

/// While this object exists, processes that engines leave behind become our children, even if they
/// left their group. The destructor kills them. Use it only if all of the program's children are
/// engines.
class OrphanAdoption {
 public:
  OrphanAdoption();
  ~OrphanAdoption();
  OrphanAdoption(const OrphanAdoption&) = delete;
  OrphanAdoption& operator=(const OrphanAdoption&) = delete;

  /// Collects adopted processes that have ended, so that they do not pile up as zombies.
  static void bury_dead();
};

}  // namespace tiaojia::arena
