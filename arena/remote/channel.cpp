#include "arena/remote/channel.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <utility>

#include "arena/base/unicode.hpp"
#include "arena/base/words.hpp"
#include "arena/model/spec_json.hpp"
#include "arena/model/time_control.hpp"

namespace tiaojia::arena {
namespace {

constexpr std::string_view message_mark = "tiaojia-wire ";
constexpr std::size_t max_message_megabytes = 64;
constexpr int beats_per_timeout = 5;

std::string message_text(nlohmann::json& body) {
  try {
    return body.dump();
  } catch (const nlohmann::json::type_error&) {
    wrap_bytes(body);
    return body.dump();
  }
}

nlohmann::json message_body(std::string_view text) {
  // Copying or unwrapping a value recurses, so its depth must be bounded.
  const auto limit_depth = [](int depth, auto, const auto&) {
    constexpr int max_depth = 32;
    return depth <= max_depth ? true : throw std::runtime_error("a message nests too deeply");
  };
  nlohmann::json body = nlohmann::json::parse(text, limit_depth, false);
  if (body.is_discarded()) throw std::runtime_error("a message is damaged: " + printable(text, 60));
  if (text.find("{\"bytes\":") != std::string_view::npos) unwrap_bytes(body);
  return body;
}

}  // namespace

void Message::require_type(std::string_view expected) const {
  if (type != expected || expected.empty())
    throw std::runtime_error("the message '" + printable(type, 40) + "' is out of turn");
}

Channel::Channel(int input, int output, Time timeout)
    : input_(input), output_(output), timeout_(timeout) {
  for (const int end : {input, output}) fcntl(end, F_SETFL, fcntl(end, F_GETFL) | O_NONBLOCK);
}

void Channel::send(std::string_view type, nlohmann::json body) {
  const std::string line = fmt::format("{}{} {}\n", message_mark, type, message_text(body));
  const std::scoped_lock lock(sending_);
  unsent_ += line;
  last_sent_ = Clock::now();
  write_some();
}

std::size_t Channel::unsent_bytes() {
  const std::scoped_lock lock(sending_);
  return unsent_.size();
}

void Channel::write_some() {
  if (unsent_.empty()) return;
  const ssize_t count = write(output_, unsent_.data(), unsent_.size());
  if (count >= 0) {
    unsent_.erase(0, count);
  } else if (errno != EAGAIN && errno != EINTR) {
    // The other side's last words may still be unread. Its end, or its silence, follows them.
    unsent_.clear();
  }
}

void Channel::read_some() {
  unread_.erase(0, line_start_);
  searched_ -= std::exchange(line_start_, 0);
  if (unread_.size() > max_message_megabytes << 20)
    throw std::runtime_error(fmt::format("a line is longer than {} MB", max_message_megabytes));
  std::array<char, 1 << 16> block;
  const ssize_t count = read(input_, block.data(), block.size());
  if (count == 0 || (count < 0 && errno != EAGAIN && errno != EINTR)) throw ChannelClosed();
  if (count < 0) return;
  unread_.append(block.data(), count);
  // A long message on a slow network is no silence.
  if (unread_.starts_with(message_mark)) last_heard_ = Clock::now();
}

std::optional<Message> Channel::take_message() {
  for (std::size_t end = 0; (end = unread_.find('\n', searched_)) != std::string::npos;) {
    std::string_view line = std::string_view(unread_).substr(line_start_, end - line_start_);
    line_start_ = searched_ = end + 1;
    // Noise need not end its line.
    const std::size_t mark = line.find(message_mark);
    if (mark == std::string_view::npos) {
      if (!trimmed(line).empty()) noise_ = printable(trimmed(line), 300);
      continue;
    }
    last_heard_ = Clock::now();
    line.remove_prefix(mark + message_mark.size());
    const std::string_view type = line.substr(0, line.find(' '));
    if (type != "beat") return Message{std::string(type), message_body(line.substr(type.size()))};
  }
  searched_ = unread_.size();
  return std::nullopt;
}

std::optional<Message> Channel::receive(Time patience) {
  std::unique_lock lock(sending_);
  write_some();
  const bool has_unsent = !unsent_.empty();
  // Before the first message a login script may be reading our output.
  const bool owes_beat =
      !has_unsent && last_sent_ && Clock::now() - *last_sent_ > timeout_ / beats_per_timeout;
  lock.unlock();
  if (owes_beat) send("beat", nullptr);
  if (auto message = take_message()) return message;

  std::array<pollfd, 2> ends = {{{input_, POLLIN, 0}, {has_unsent ? output_ : -1, POLLOUT, 0}}};
  // Taken before the look, since this program may be suspended just after it.
  const Clock::time_point looked_at = Clock::now();
  if (poll(ends.data(), ends.size(), static_cast<int>(patience.count())) < 0) return std::nullopt;
  if (ends[0].revents != 0) read_some();
  auto message = take_message();
  if (looked_at - last_heard_ > timeout_)
    throw ChannelSilent(fmt::format("there was no answer for {} s", seconds_text(timeout_)));
  return message;
}

}  // namespace tiaojia::arena
