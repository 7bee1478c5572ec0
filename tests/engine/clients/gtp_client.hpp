#pragma once

#include <stdexcept>
#include <string>

#include "tests/support/files.hpp"
#include "tests/support/program.hpp"

namespace tiaojia::test {

/// The engine as a GTP client sees it. It shares no code with the engine's side.
class GtpClient {
 public:
  explicit GtpClient(const Arguments& flags) : engine_(command_with(flags)) {}

  void send(const std::string& command) { engine_.send(command); }

  /// The whole answer, with its status and without the blank line that ends it.
  std::string receive() {
    std::string answer = engine_.read_line().value();
    for (std::string line; !(line = engine_.read_line().value()).empty();) answer += '\n' + line;
    return answer;
  }

  std::string answer(const std::string& command) {
    send(command);
    return receive();
  }

  /// The text of an answer that must be a success.
  std::string ask(const std::string& command) {
    const std::string text = answer(command);
    if (!text.starts_with("= ")) throw std::runtime_error(command + ": " + text);
    return text.substr(2);
  }

 private:
  static Arguments command_with(Arguments flags) {
    flags.insert(flags.begin(), {engine_program(), "--protocol", "gtp"});
    return flags;
  }

  Child engine_;
};

}  // namespace tiaojia::test
