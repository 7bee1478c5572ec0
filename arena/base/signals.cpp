#include "arena/base/signals.hpp"

#include <csignal>
#include <initializer_list>

namespace tiaojia::arena {
namespace {

std::atomic<bool> stop_flag = false;
std::atomic<bool> stop_signalled = false;
std::atomic<int> continue_count = 0;

void note_signal(int number) {
  if (number == SIGCONT) {
    ++continue_count;
  } else {
    stop_signalled = true;
    stop_flag = true;
  }
}

}  // namespace

std::atomic<bool>& catch_stop_signals() {
  struct sigaction action{};
  action.sa_handler = note_signal;
  action.sa_flags = SA_RESTART;
  for (const int number : {SIGINT, SIGTERM, SIGCONT}) sigaction(number, &action, nullptr);
  // Under nohup a hang-up is meant to be ignored.
  struct sigaction hang_up{};
  sigaction(SIGHUP, nullptr, &hang_up);
  if (hang_up.sa_handler != SIG_IGN) sigaction(SIGHUP, &action, nullptr);
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  return stop_flag;
}

bool stop_signal_came() { return stop_signalled; }

int times_continued() { return continue_count; }

}  // namespace tiaojia::arena
