#include "tests/mock_engine/faults.hpp"

#include <unistd.h>

#include <chrono>
#include <csignal>
#include <thread>

namespace tiaojia::mock {
namespace {

using namespace std::chrono_literals;
using namespace std::string_view_literals;

void write_all(int stream, std::string_view text) {
  while (!text.empty()) {
    const ssize_t count = write(stream, text.data(), text.size());
    if (count < 0) _exit(1);
    text.remove_prefix(count);
  }
}

void flood(int stream, std::string_view text, int megabytes) {
  std::string block;
  while (block.size() < 1 << 20) block += text;
  for (int i = 0; i < megabytes; ++i) write_all(stream, block);
}

/// Those that leave the game to be won or lost on the board.
bool make_noise(std::string_view fault) {
  if (fault == "long-line") {
    flood(STDOUT_FILENO, "aaaaaaaa", 100);
    say("\n");
  } else if (fault == "flood-stdout") {
    flood(STDOUT_FILENO, "info string " + std::string(3000, 'a') + '\n', 100);
  } else if (fault == "flood-stderr") {
    flood(STDERR_FILENO, "noise\n", 100);
  } else if (fault == "slow") {
    std::this_thread::sleep_for(700ms);
  } else {
    return false;
  }
  return true;
}

}  // namespace

void say(std::string_view text) { write_all(STDOUT_FILENO, text); }

void hang() {
  for (;;) pause();
}

void misbehave(std::string_view fault, const std::string& move) {
  const std::string answer = "bestmove " + move + '\n';
  if (make_noise(fault)) return say(answer);
  if (fault == "twice") return say(answer + answer);
  if (fault == "illegal") return say("bestmove a1a1\n");
  if (fault == "garbled") return say("bestmove \xff\xfe\0{'\x1b[2J}\n"sv);
  if (fault == "no-move") return say("bestmove\n");
  if (fault == "exit") {
    write_all(STDERR_FILENO, "last words \xff\n");
    _exit(3);
  }
  if (fault == "killed") raise(SIGKILL);
  if (fault == "close-stdout") close(STDOUT_FILENO);
  if (fault == "endless-line") {
    for (;;) flood(STDOUT_FILENO, "aaaaaaaa", 1);
  }
  while (fault == "endless-info") {
    say("info depth 1 nodes 1\n");
    std::this_thread::sleep_for(1ms);
  }
  hang();
}

}  // namespace tiaojia::mock
