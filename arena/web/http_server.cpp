#include "arena/web/http_server.hpp"

#include <fmt/format.h>
#include <poll.h>

#include "arena/web/request_guard.hpp"

namespace tiaojia::arena {

HttpServer::HttpServer(int threads) {
  new_task_queue = [threads] { return new httplib::ThreadPool(threads); };
  set_keep_alive_max_count(1);
  set_payload_max_length(max_request_body_bytes);
  set_tcp_nodelay(true);
  // The library's own choice, SO_REUSEPORT, would let two servers share a port unnoticed.
  set_socket_options([](socket_t listener) {
    const int yes = 1;
    setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
  });
}

int HttpServer::listen_on(const std::string& address, int port) {
  errno = 0;
  const int bound = port == 0 ? bind_to_any_port(address) : bind_to_port(address, port) ? port : -1;
  if (bound < 0) {
    const char* cause = errno == EADDRINUSE ? "it is in use; choose another with -port"
                        : errno == EACCES   ? "permission denied"
                                            : "that is not an address of this machine";
    throw std::runtime_error(fmt::format("cannot listen on {} port {}: {}", address, port, cause));
  }
  // The library's backlog of 5 is less than a browser opens at once.
  ::listen(svr_sock_, SOMAXCONN);
  return bound;
}

#ifdef TIAOJIA_METER_REQUESTS
namespace {

/// A connection with limits on the bytes read and the time taken. The base class differs between
/// releases of cpp-httplib, so no function is marked `override`.
// NOLINTBEGIN(modernize-use-override)
class MeteredStream : public httplib::Stream {
 public:
  MeteredStream(socket_t connection, const std::atomic<socket_t>& listener)
      : connection_(connection), listener_(listener) {}

  bool wait_readable() const { return unread_ < filled_ || await(POLLIN, read_deadline_); }
  bool wait_writable() const { return await(POLLOUT, Clock::now() + patience); }
  bool is_readable() const { return wait_readable(); }
  bool is_writable() const { return wait_writable(); }
  time_t duration() const { return 0; }

  ssize_t read(char* bytes, std::size_t size) {
    if (unread_ == filled_) {
      if (allowance_ <= 0 || !is_readable()) return -1;
      const ssize_t received = recv(connection_, buffer_.data(), buffer_.size(), MSG_DONTWAIT);
      if (received <= 0) return received;
      allowance_ -= received;
      unread_ = 0;
      filled_ = received;
    }
    size = std::min(size, filled_ - unread_);
    std::copy_n(buffer_.data() + unread_, size, bytes);
    unread_ += size;
    return static_cast<ssize_t>(size);
  }

  ssize_t write(const char* bytes, std::size_t size) {
    return is_writable() ? send(connection_, bytes, size, MSG_DONTWAIT | MSG_NOSIGNAL) : -1;
  }

  void get_remote_ip_and_port(std::string&, int&) const {}
  void get_local_ip_and_port(std::string&, int&) const {}
  socket_t socket() const { return connection_; }

  /// Closing a connection with unread input resets it, and the answer may then be lost.
  void discard_input() {
    shutdown(connection_, SHUT_WR);
    read_deadline_ = Clock::now() + std::chrono::seconds(1);
    allowance_ = most_discarded_bytes;
    std::array<char, 4096> bytes;
    while (read(bytes.data(), bytes.size()) > 0) continue;
  }

 private:
  using Clock = std::chrono::steady_clock;
  static constexpr std::chrono::seconds patience{5};
  static constexpr ssize_t most_header_bytes = 64 * 1024;
  static constexpr ssize_t most_discarded_bytes = 4 << 20;

  /// Polls in short slices, so that a browser's idle connections do not delay shutdown.
  bool await(short events, Clock::time_point deadline) const {
    pollfd wanted{connection_, events, 0};
    while (Clock::now() < deadline) {
      if (poll(&wanted, 1, 100) > 0) return true;
      if (listener_ == INVALID_SOCKET) break;
    }
    return false;
  }

  socket_t connection_;
  const std::atomic<socket_t>& listener_;
  Clock::time_point read_deadline_ = Clock::now() + patience;
  ssize_t allowance_ = most_header_bytes + max_request_body_bytes;
  std::array<char, 4096> buffer_{};
  std::size_t unread_ = 0;
  std::size_t filled_ = 0;
};
// NOLINTEND(modernize-use-override)

}  // namespace

bool HttpServer::process_and_close_socket(socket_t connection) {
  MeteredStream stream(connection, svr_sock_);
  bool closed = false;
  const auto answer = [&](auto& from) {
    if constexpr (requires { process_request(from, true, closed, nullptr); }) {
      return process_request(from, true, closed, nullptr);
    } else {
      // From 0.18 it also takes the addresses of both ends, which no route uses.
      return process_request(from, {}, 0, {}, 0, true, closed, nullptr);
    }
  };
  const bool answered = answer(stream);
  if (answered) stream.discard_input();
  close(connection);
  return answered;
}
#endif

}  // namespace tiaojia::arena
