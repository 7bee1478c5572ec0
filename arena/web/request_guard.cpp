#include "arena/web/request_guard.hpp"

#include <arpa/inet.h>
#include <fmt/format.h>
#include <httplib.h>

#include "arena/base/unicode.hpp"
#include "arena/base/words.hpp"
#include "engine/views/page_json.hpp"
#include "protocol/words.hpp"

namespace tiaojia::arena {
namespace {

bool is_numeric_address(const std::string& text) {
  in6_addr bytes{};
  return inet_pton(AF_INET, text.c_str(), &bytes) == 1 ||
         inet_pton(AF_INET6, text.c_str(), &bytes) == 1;
}

/// Without the port, and without the brackets of an IPv6 address.
std::string host_name_in(std::string host) {
  const std::size_t colon = host.find_last_not_of("0123456789");
  if (colon != std::string::npos && host[colon] == ':') host.resize(colon);
  if (host.starts_with('[') && host.ends_with(']')) host = host.substr(1, host.size() - 2);
  return lower_case(host);
}

void check_body_headers(const httplib::Request& request) {
  // Neither a chunked body's size nor a compressed one's is known before it is read.
  if (request.has_header("Transfer-Encoding") || request.has_header("Content-Encoding")) {
    throw Refusal(Refusal::bad, "a request's body must be neither chunked nor compressed");
  }
  if (request.method == "GET" || request.method == "HEAD") return;
  // An HTML form cannot send this type, and a cross-origin script would need CORS, which we deny.
  if (request.method != "POST" ||
      !request.get_header_value("Content-Type").starts_with("application/json")) {
    throw Refusal(Refusal::bad, "the server takes GET, and POST of application/json");
  }
  const auto length = protocol::parse_integer(request.get_header_value("Content-Length"));
  if (!length || *length < 0) throw Refusal(Refusal::bad, "POST needs a Content-Length");
  if (std::cmp_greater(*length, max_request_body_bytes)) {
    throw Refusal(Refusal::too_large,
                  fmt::format("a request has at most {} KiB", max_request_body_bytes / 1024));
  }
}

}  // namespace

bool is_loopback(const std::string& address) {
  return address == "localhost" || address == "::1" ||
         (address.starts_with("127.") && is_numeric_address(address));
}

RequestGuard::RequestGuard(const std::string& address, std::vector<std::string> host_names)
    : on_network_(!is_loopback(address)), host_names_(std::move(host_names)) {
  host_names_.push_back(address);
  for (std::string& name : host_names_) name = lower_case(name);
}

bool RequestGuard::is_own_host(const std::string& host_header) const {
  const std::string name = host_name_in(host_header);
  // DNS rebinding can point a foreign name at this machine, but a numeric address is safe.
  return is_loopback(name) || std::ranges::count(host_names_, name) > 0 ||
         (on_network_ && is_numeric_address(name));
}

void RequestGuard::check(const httplib::Request& request) const {
  const std::string host = request.get_header_value("Host");
  if (request.get_header_value_count("Host") != 1 || !is_own_host(host)) {
    throw Refusal(Refusal::forbidden,
                  fmt::format("'{}' is not a name of this server; -allow-host adds one",
                              printable(host, 80)));
  }
  const std::string origin = request.get_header_value("Origin");
  const bool foreign_origin = request.has_header("Origin") &&
                              !same_ignoring_case(origin, "http://" + host) &&
                              !same_ignoring_case(origin, "https://" + host);
  // Allow links to the page. Check Sec-Fetch-Site too, since an <img> request has no Origin.
  const bool foreign_site =
      request.path != "/" && request.get_header_value("Sec-Fetch-Site").ends_with("-site");
  if (foreign_origin || foreign_site) {
    throw Refusal(Refusal::forbidden, "requests from other sites are refused");
  }
  check_body_headers(request);
}

}  // namespace tiaojia::arena
