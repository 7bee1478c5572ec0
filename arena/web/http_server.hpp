#pragma once

#include <httplib.h>

namespace tiaojia::arena {

/// Answers one request per connection, so that the unread body of a refused request is never parsed
/// as the next request.
class HttpServer : public httplib::Server {
 public:
  explicit HttpServer(int threads);

  /// Returns the port. Throws, naming the cause.
  int listen_on(const std::string& address, int port);

#ifdef TIAOJIA_METER_REQUESTS
 private:
  /// Before 0.22, cpp-httplib would read headers without end, so it gets a metered stream.
  bool process_and_close_socket(socket_t connection) override;
#endif
};

}  // namespace tiaojia::arena
