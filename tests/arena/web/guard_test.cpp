#include <gmock/gmock.h>

#include <csignal>

#include "tests/arena/web/served_page.hpp"

namespace tiaojia::test {
namespace {

using testing::HasSubstr;

int status_for_host(const ServedPage& page, const std::string& host) {
  return page.exchange("GET /api/events HTTP/1.1\r\nHost: " + host + "\r\n\r\n").status;
}

TEST(Serve, GivesThePageAndNoOtherFile) {
  const TempDir folder;
  folder.write("notes.js", "private");
  const ServedPage page(folder);
  const HttpAnswer index = page.get("/");
  EXPECT_EQ(index.body, read_file(source_path("arena/web/page/index.html")));
  EXPECT_THAT(index.head, HasSubstr("Content-Security-Policy: default-src 'self'"));
  EXPECT_THAT(page.get("/main.js").head, HasSubstr("text/javascript"));
  EXPECT_EQ(page.get("/", "Range: bytes=0-,0-,0-\r\nAccept-Encoding: br\r\n").body, index.body);
  for (const std::string& path : {std::string("/notes.js"), std::string("/../notes.js"),
                                  "/" + (folder / "notes.js"), "/" + std::string(8000, 'a')}) {
    EXPECT_EQ(page.get(path).status, 404);
  }
}

TEST(Serve, RefusesAForeignHost) {
  const TempDir folder;
  const ServedPage page(folder, {"-allow-host", "Board.Example"});
  for (const char* host :
       {"localhost", "LOCALHOST:9000", "[::1]:80", "127.0.0.1", "board.example"}) {
    EXPECT_EQ(status_for_host(page, host), 200) << host;
  }
  for (const char* host : {"other.example", "localhost.example:80", "127.0.0.1.example",
                           "192.0.2.1", "", "localhost\r\nHost: other.example"}) {
    EXPECT_EQ(status_for_host(page, host), 403) << host;
  }
}

TEST(Serve, RefusesAForeignOrigin) {
  const TempDir folder;
  const ServedPage page(folder);
  EXPECT_EQ(page.get("/api/events", "Origin: http://" + page.host() + "\r\n").status, 200);
  for (const char* header : {"Origin: http://other.example", "Origin: null",
                             "Origin: http://127.0.0.1:1", "Sec-Fetch-Site: cross-site"}) {
    EXPECT_EQ(page.get("/api/events", std::string(header) + "\r\n").status, 403) << header;
  }
  EXPECT_EQ(page.get("/", "Sec-Fetch-Site: cross-site\r\n").status, 200);
}

TEST(Serve, TakesOnlyAPlainJsonBody) {
  const TempDir folder;
  const ServedPage page(folder);
  const std::string start = "POST /api/position HTTP/1.1\r\nHost: localhost\r\n";
  const std::string json = "Content-Type: application/json\r\n";
  const std::string body = "Content-Length: 18\r\n\r\n{\"variant\":\"wulu\"}";
  EXPECT_EQ(page.exchange(start + json + body).status, 200);
  EXPECT_EQ(page.exchange(start + "Content-Type: text/plain\r\n" + body).status, 400);
  EXPECT_EQ(page.exchange(start + json + "Content-Encoding: gzip\r\n" + body).status, 400);
  EXPECT_EQ(page.exchange(start + json + "Transfer-Encoding: chunked\r\n\r\n0\r\n\r\n").status,
            400);
  EXPECT_EQ(page.exchange(start + json + "\r\n").status, 400);
}

TEST(Serve, DoesNotTakeARefusedBodyForARequest) {
  const TempDir folder;
  const ServedPage page(folder);
  const std::string inner = "GET /api/events HTTP/1.1\r\nHost: localhost\r\n\r\n";
  const HttpAnswer answer = page.exchange(
      "POST / HTTP/1.1\r\nHost: other.example\r\nContent-Length: " + std::to_string(inner.size()) +
      "\r\n\r\n" + inner);
  EXPECT_EQ(answer.status, 403);
  EXPECT_THAT(answer.body, testing::Not(HasSubstr("HTTP/1.1")));
}

TEST(Serve, BoundsTheSizeOfARequest) {
  const TempDir folder;
  const ServedPage page(folder);
  const HttpAnswer large = page.post("/api/position", std::string(65 * 1024, ' '));
  EXPECT_EQ(large.status, 413);
  EXPECT_THAT(large.body, HasSubstr("64 KiB"));
  std::string headers;
  while (headers.size() < 1 << 20) headers += "Padding: " + std::string(1000, 'a') + "\r\n";
  EXPECT_NE(page.get("/", headers).status, 200);
  EXPECT_EQ(page.post("/api/position", std::string(60'000, '[')).status, 400);
  EXPECT_EQ(page.get("/").status, 200);
}

TEST(Serve, EndsCleanlyOnASignal) {
  const TempDir folder;
  ServedPage page(folder);
  EXPECT_EQ(page.ask("/api/move", {{"variant", "wulu"}, {"movetime", 1}}).status, 200);
  page.process().signal(SIGINT);
  const Finished finished = page.process().wait();
  EXPECT_EQ(finished.status, 0);
  EXPECT_EQ(finished.err, "");
  EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

TEST(Serve, NamesWhatKeepsItFromStarting) {
  const TempDir folder;
  const ServedPage first(folder);
  const std::vector<std::pair<Arguments, std::string>> cases = {
      {{"-port", std::to_string(first.port())}, "in use"},
      {{"-port", "0", "-engine", "cmd=./absent"}, "cannot run ./absent"},
      {{"-port", "0", "-tables", "absent"}, "no folder absent"},
      {{"-port", "0", "-variant", "chess"}, "unknown variant"},
      {{"-port", "0", "-db", folder.write("text.db", std::string(200, 'a'))}, "text.db"}};
  for (auto [command, cause] : cases) {
    command.insert(command.begin(), {arena_program(), "serve"});
    const Finished finished = run_program(command, "", folder.path());
    EXPECT_NE(finished.status, 0);
    EXPECT_THAT(finished.err, HasSubstr(cause));
  }
}

}  // namespace
}  // namespace tiaojia::test
