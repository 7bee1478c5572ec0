#include "arena/process/error_tail.hpp"

#include <sys/epoll.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <map>
#include <mutex>
#include <system_error>
#include <thread>

namespace tiaojia::arena {

struct ErrorTail::Stream {
  /// Reads up to a full pipe buffer. Returns false at the end of the stream.
  bool drain() {
    constexpr std::size_t kept_bytes = 1000;
    std::array<char, 1 << 16> block;
    const std::scoped_lock lock(mutex);
    const ssize_t count = read(pipe.get(), block.data(), block.size());
    if (count <= 0) return count < 0;
    const std::string_view fresh(block.data(), count);
    if (listener) listener(fresh);
    tail += fresh.substr(fresh.size() - std::min(fresh.size(), kept_bytes));
    tail.erase(0, tail.size() - std::min(tail.size(), kept_bytes));
    return true;
  }

  Descriptor pipe;
  Listener listener;
  std::mutex mutex;
  std::string tail;
};

namespace {

class ErrorDrain {
 public:
  ErrorDrain() {
    watch(quit_.read_end.get());
    thread_ = std::thread([this] { run(); });
  }
  ~ErrorDrain() {
    quit_.write_end = {};
    thread_.join();
  }

  void add(const std::shared_ptr<ErrorTail::Stream>& stream) {
    const std::scoped_lock lock(mutex_);
    watch(stream->pipe.get());
    streams_[stream->pipe.get()] = stream;
  }

  void remove(const ErrorTail::Stream& stream) {
    const std::scoped_lock lock(mutex_);
    epoll_ctl(poller_.get(), EPOLL_CTL_DEL, stream.pipe.get(), nullptr);
    streams_.erase(stream.pipe.get());
  }

 private:
  void watch(int descriptor) {
    epoll_event interest{.events = EPOLLIN, .data = {.fd = descriptor}};
    if (epoll_ctl(poller_.get(), EPOLL_CTL_ADD, descriptor, &interest) != 0) {
      throw std::system_error(errno, std::generic_category(), "cannot watch an engine's stderr");
    }
  }

  std::shared_ptr<ErrorTail::Stream> stream_of(int descriptor) {
    const std::scoped_lock lock(mutex_);
    const auto found = streams_.find(descriptor);
    return found == streams_.end() ? nullptr : found->second;
  }

  void run() {
    for (;;) {
      epoll_event ready{};
      if (epoll_wait(poller_.get(), &ready, 1, -1) != 1) continue;
      if (ready.data.fd == quit_.read_end.get()) return;
      const auto stream = stream_of(ready.data.fd);
      if (stream && !stream->drain()) remove(*stream);
    }
  }

  Descriptor poller_{epoll_create1(EPOLL_CLOEXEC)};
  Pipe quit_;
  std::mutex mutex_;
  std::map<int, std::shared_ptr<ErrorTail::Stream>> streams_;
  std::thread thread_;
};

ErrorDrain& the_error_drain() {
  static ErrorDrain drain;
  return drain;
}

}  // namespace

ErrorTail::ErrorTail(Descriptor pipe, Listener listener) : stream_(std::make_shared<Stream>()) {
  pipe.make_nonblocking();
  stream_->pipe = std::move(pipe);
  stream_->listener = std::move(listener);
  the_error_drain().add(stream_);
}

ErrorTail::~ErrorTail() {
  the_error_drain().remove(*stream_);
  stream_->drain();
  const std::scoped_lock lock(stream_->mutex);
  stream_->listener = nullptr;
}

std::string ErrorTail::text() const {
  stream_->drain();
  const std::scoped_lock lock(stream_->mutex);
  return stream_->tail;
}

}  // namespace tiaojia::arena
