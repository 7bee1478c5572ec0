#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// The Go Text Protocol, version 2. What cannot be read throws ProtocolError.
namespace tiaojia::protocol::gtp {

struct Request {
  std::string id;    // digits, or empty
  std::string name;  // in lower case
  std::vector<std::string> arguments;
  std::string rest;  // what follows the first argument, with its inner blanks
};

// Nothing for a blank line or a comment. Control characters are dropped. Never throws.
std::optional<Request> parse_request(std::string_view line);

// A whole answer but for its last newline. Blank lines, which would end it early, are dropped.
std::string success(const Request& request, std::string_view text);
std::string failure(const Request& request, std::string_view text);

enum class Colour { black, white };

Colour parse_colour(std::string_view word);

// Counted from 0 at the bottom left.
struct Vertex {
  int column = 0;
  int row = 0;
};

// Nothing for a pass. Columns are lettered without I.
std::optional<Vertex> parse_vertex(std::string_view word);
std::string to_text(std::optional<Vertex> vertex);

// A count or a number of seconds: a whole number from 0 to 2^31 - 1.
std::int64_t parse_count(std::string_view word);

}  // namespace tiaojia::protocol::gtp
