#pragma once

#include <string>
#include <vector>

namespace httplib {
struct Request;
}

namespace tiaojia::arena {

inline constexpr std::size_t max_request_body_bytes = 64 * 1024;

bool is_loopback(const std::string& address);

/// Keeps other web sites from using the server through a visitor's browser.
class RequestGuard {
 public:
  RequestGuard(const std::string& address, std::vector<std::string> host_names);

  /// Judges a request by its headers, before any body is read. Throws Refusal.
  void check(const httplib::Request& request) const;

 private:
  bool is_own_host(const std::string& host_header) const;

  bool on_network_;
  std::vector<std::string> host_names_;
};

}  // namespace tiaojia::arena
