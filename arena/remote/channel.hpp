#pragma once

#include <chrono>
#include <mutex>
#include <nlohmann/json.hpp>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

namespace tiaojia::arena {

struct Message {
  std::string type;
  nlohmann::json body;

  /// Throws unless it is of that type. None is of the empty type.
  void require_type(std::string_view expected) const;
};

/// The other side has closed its end.
struct ChannelClosed : std::runtime_error {
  ChannelClosed() : std::runtime_error("the connection was closed") {}
};

/// Nothing has come from the other side within the timeout.
struct ChannelSilent : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Messages both ways over two pipes, each as a line "tiaojia-wire TYPE JSON". They are lines of
/// text since srun passes output on by the line. Other lines, such as a shell's greeting, are
/// passed over. No call ever waits for the other side to read.
class Channel {
 public:
  using Time = std::chrono::milliseconds;

  /// It does not own the descriptors.
  Channel(int input, int output, Time timeout);

  void set_timeout(Time timeout) { timeout_ = timeout; }

  /// Any thread may call these two.
  void send(std::string_view type, nlohmann::json body);
  std::size_t unsent_bytes();

  /// Waits at most so long. One thread must call this often, since it also does the writing that is
  /// left and tells the other side that we are alive. Throws ChannelClosed, ChannelSilent, and
  /// runtime_error for a damaged message.
  std::optional<Message> receive(Time patience);

  /// The last line that was no message.
  const std::string& noise() const { return noise_; }

 private:
  using Clock = std::chrono::steady_clock;

  void write_some();
  void read_some();
  std::optional<Message> take_message();

  int input_;
  int output_;
  Time timeout_;

  std::mutex sending_;
  std::string unsent_;
  std::optional<Clock::time_point> last_sent_;

  std::string unread_;
  std::size_t line_start_ = 0;
  std::size_t searched_ = 0;
  Clock::time_point last_heard_ = Clock::now();
  std::string noise_;
};

}  // namespace tiaojia::arena
