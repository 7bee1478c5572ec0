#pragma once

#include <sys/types.h>

#include <chrono>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Shares nothing with arena/process, whose tidying up after engines would hide the arena's faults.
namespace tiaojia::test {

using Arguments = std::vector<std::string>;
using Patience = std::chrono::milliseconds;

/// For waits whose length is not the point of the test.
inline constexpr Patience generous = std::chrono::seconds(120);

struct Finished {
  int status = 0;  ///< The exit status, or 128 plus the signal.
  std::string out;
  std::string err;
  long peak_kilobytes = 0;  ///< Of the program or its largest child.
};

/// A running program in a process group of its own, which the destructor kills.
class Child {
 public:
  /// The first argument is a path, or a name on the PATH.
  explicit Child(const Arguments& command, const std::filesystem::path& folder = {});
  ~Child();
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;

  pid_t pid() const { return pid_; }
  void signal(int number) const;

  void send(std::string_view line) { send_bytes(std::string(line) + '\n'); }
  /// Input that the program no longer takes is dropped.
  void send_bytes(std::string_view bytes);
  void close_input();

  /// Nothing at the end of the output, or when patience runs out.
  std::optional<std::string> read_line(Patience patience = generous);
  /// The lines up to and with the first that starts with the prefix. Throws if none comes.
  std::vector<std::string> read_until(std::string_view prefix, Patience patience = generous);

  /// Waits for the end, leaving the input as it is; `out` is the output not yet read.
  /// Throws when patience runs out.
  Finished wait(Patience patience = generous);

 private:
  using Deadline = std::chrono::steady_clock::time_point;
  /// Waits for output, or room for input, and collects the output. False at the deadline.
  bool pump(Deadline deadline, bool writing);

  pid_t pid_ = 0;
  bool reaped_ = false;
  int input_ = -1;
  int output_ = -1;
  int errors_ = -1;
  Finished collected_;
};

/// Runs a program to its end, with the given text as all of its input.
Finished run_program(const Arguments& command, std::string_view input = "",
                     const std::filesystem::path& folder = {});

}  // namespace tiaojia::test
