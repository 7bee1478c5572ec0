#include "tests/arena/web/served_page.hpp"

#include <arpa/inet.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <stdexcept>

namespace tiaojia::test {
namespace {

Arguments serve_command(Arguments flags) {
  flags.insert(flags.begin(), {arena_program(), "serve", "-port", "0"});
  return flags;
}

}  // namespace

ServedPage::ServedPage(const TempDir& folder, const Arguments& flags)
    : process_(serve_command(flags), folder.path()) {
  const std::string line = process_.read_until("Open http://127.0.0.1:").back();
  port_ = std::stoi(line.substr(line.rfind(':') + 1));
}

HttpAnswer ServedPage::exchange(const std::string& bytes) const {
  const int connection = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
  sockaddr_in address{};
  address.sin_family = AF_INET;
  address.sin_port = htons(port_);
  address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  std::string received;
  if (connect(connection, reinterpret_cast<sockaddr*>(&address), sizeof address) == 0) {
    send(connection, bytes.data(), bytes.size(), MSG_NOSIGNAL);
    std::array<char, 65536> buffer;
    for (ssize_t size = 0; (size = read(connection, buffer.data(), buffer.size())) > 0;) {
      received.append(buffer.data(), size);
    }
  }
  close(connection);
  const std::size_t gap = received.find("\r\n\r\n");
  if (gap == std::string::npos) return {};
  return {std::stoi(received.substr(received.find(' '))), received.substr(0, gap),
          received.substr(gap + 4)};
}

HttpAnswer ServedPage::get(const std::string& path, const std::string& headers) const {
  return exchange("GET " + path + " HTTP/1.1\r\nHost: " + host() + "\r\n" + headers + "\r\n");
}

HttpAnswer ServedPage::post(const std::string& path, const std::string& body) const {
  return exchange("POST " + path + " HTTP/1.1\r\nHost: " + host() +
                  "\r\nContent-Type: application/json\r\nContent-Length: " +
                  std::to_string(body.size()) + "\r\n\r\n" + body);
}

std::string run_arena(const TempDir& folder, Arguments words) {
  words.insert(words.begin(), arena_program());
  const Finished finished = run_program(words, "", folder.path());
  if (finished.status != 0) throw std::runtime_error(finished.err);
  return finished.out;
}

}  // namespace tiaojia::test
