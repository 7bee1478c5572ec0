#include "arena/process/machine_delay.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>

#include "arena/base/words.hpp"
#include "arena/process/family.hpp"
#include "arena/process/reaper.hpp"

namespace tiaojia::arena {
namespace {

/// The fields of /proc/ID/stat, starting at the state. The name before it may contain any
/// character.
std::vector<std::string> stat_fields(pid_t id) {
  std::string line;
  std::getline(std::ifstream(fmt::format("/proc/{}/stat", id)), line, '\0');
  const auto fields = split_at(std::string_view(line).substr(line.rfind(')') + 1));
  std::vector<std::string> copies(fields.begin(), fields.end());
  copies.resize(15, "0");
  return copies;
}

}  // namespace

MachineDelay::Times MachineDelay::times_of(pid_t thread) {
  std::int64_t ran = 0;
  std::int64_t waited = 0;
  std::ifstream(fmt::format("/proc/{0}/task/{0}/schedstat", thread)) >> ran >> waited;
  return {Duration(ran), Duration(waited)};
}

MachineDelay::Sample MachineDelay::sample() const {
  static const Duration tick = Duration(std::chrono::seconds(1)) / sysconf(_SC_CLK_TCK);
  Sample now{.time = std::chrono::steady_clock::now(), .reader = gettid()};
  now.reader_waited = times_of(now.reader).waited;
  std::vector<pid_t> processes = family_of(child_);
  for (const pid_t process : processes) {
    for (const pid_t thread : threads_of(process)) now.threads[thread] = times_of(thread);
  }
  // The owner of a detached process is unknown, so its time counts against every player.
  for (const pid_t stray : detached_processes()) processes.push_back(stray);
  for (const pid_t process : processes) {
    const std::vector<std::string> fields = stat_fields(process);
    for (const int field : {11, 12, 13, 14}) now.ran += std::stoll(fields[field]) * tick;
  }
  return now;
}

void MachineDelay::restart() {
  latest_.clear();
  if (std::chrono::steady_clock::now() - start_.time > std::chrono::milliseconds(50))
    start_ = sample();
}

MachineDelay::Duration MachineDelay::so_far() {
  constexpr std::chrono::milliseconds coarseness{20};
  const Sample now = sample();
  Times longest;
  Duration all_ran{};
  is_growing_ = false;
  for (const auto& [thread, times] : now.threads) {
    const Times& before = start_.threads[thread];
    const Times since{times.ran - before.ran, times.waited - before.waited};
    all_ran += since.ran;
    if (since.ran + since.waited > longest.ran + longest.waited) longest = since;
    const bool has_run = latest_.contains(thread) && latest_[thread].ran != times.ran;
    is_growing_ = is_growing_ || (!has_run && stat_fields(thread)[0] == "R");
  }
  latest_ = now.threads;
  const Duration others_ran = std::max(all_ran, now.ran - start_.ran - coarseness) - longest.ran;
  if (now.reader == start_.reader) longest.waited += now.reader_waited - start_.reader_waited;
  // The reader may have been waiting for a processor that the child was using. Do not count that.
  longest.waited = std::min<Duration>(longest.waited, now.time - start_.time - longest.ran);
  // A bot with many busy threads always has one waiting. That must not count as the machine's
  // delay.
  is_growing_ = is_growing_ && others_ran <= longest.waited + coarseness;
  return std::max(longest.waited - others_ran, Duration());
}

}  // namespace tiaojia::arena
