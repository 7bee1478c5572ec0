// The guard of a server that listens beyond loopback, which a test should not start.
#include <gtest/gtest.h>
#include <httplib.h>

#include "arena/web/request_guard.hpp"

namespace tiaojia::test {
namespace {

TEST(RequestGuard, OnANetworkTakesAddressesButNoUnknownName) {
  const arena::RequestGuard guard("0.0.0.0", {"lab"});
  const auto check = [&](const char* host) {
    httplib::Request request;
    request.method = "GET";
    request.set_header("Host", host);
    guard.check(request);
  };
  for (const char* host : {"192.0.2.1:8642", "[2001:db8::1]:8642", "lab:8642", "localhost"}) {
    EXPECT_NO_THROW(check(host)) << host;
  }
  for (const char* host : {"other.example:8642", "192.0.2.1.example", "lab.example"}) {
    EXPECT_THROW(check(host), std::runtime_error) << host;
  }
}

}  // namespace
}  // namespace tiaojia::test
