#pragma once

#include <nlohmann/json.hpp>
#include <string>

#include "tests/support/files.hpp"
#include "tests/support/program.hpp"

namespace tiaojia::test {

using Json = nlohmann::json;

struct HttpAnswer {
  int status = 0;  ///< 0 if the server closed the connection without an answer.
  std::string head;
  std::string body;

  Json json() const { return Json::parse(body); }
};

/// `tiaojia-arena serve` on a free port, spoken to in raw bytes so that tests can send bad ones.
class ServedPage {
 public:
  /// The server works in `folder`, where its database is results.db.
  explicit ServedPage(const TempDir& folder, const Arguments& flags = {});

  Child& process() { return process_; }
  int port() const { return port_; }
  std::string host() const { return "127.0.0.1:" + std::to_string(port_); }

  HttpAnswer exchange(const std::string& bytes) const;
  /// `headers` are whole lines.
  HttpAnswer get(const std::string& path, const std::string& headers = "") const;
  HttpAnswer post(const std::string& path, const std::string& body) const;
  HttpAnswer ask(const std::string& path, const Json& body) const {
    return post(path, body.dump());
  }

 private:
  Child process_;
  int port_ = 0;
};

/// Runs `tiaojia-arena` in the folder; throws unless it succeeds.
std::string run_arena(const TempDir& folder, Arguments words);

}  // namespace tiaojia::test
