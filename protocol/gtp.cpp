#include "protocol/gtp.hpp"

#include <algorithm>
#include <limits>

#include "protocol/words.hpp"

namespace tiaojia::protocol::gtp {
namespace {

constexpr std::string_view column_letters = "ABCDEFGHJKLMNOPQRSTUVWXYZ";

bool is_digits(std::string_view word) {
  return !word.empty() && word.find_first_not_of("0123456789") == std::string_view::npos;
}

std::string answer(char status, const Request& request, std::string_view text) {
  // Clients look for the blank after the status even when nothing follows it.
  std::string lines = status + request.id + ' ';
  for (const char byte : text) {
    if (byte != '\n' || lines.back() != '\n') lines += byte;
  }
  return lines.back() == '\n' ? lines : lines + '\n';
}

}  // namespace

std::optional<Request> parse_request(std::string_view line) {
  std::string text(line.substr(0, line.find('#')));
  std::erase_if(text, [](unsigned char byte) {
    return (byte < ' ' && byte != '\t' && byte != '\n') || byte == 0x7F;
  });
  Words words(text);
  if (words.done()) return {};
  Request request;
  if (is_digits(words.peek())) request.id = words.next();
  for (const char byte : words.next()) {
    request.name += byte >= 'A' && byte <= 'Z' ? static_cast<char>(byte | 0x20) : byte;
  }
  request.arguments = Words(words).rest_as_words();
  words.next();
  request.rest = words.rest();
  return request;
}

std::string success(const Request& request, std::string_view text) {
  return answer('=', request, text);
}

std::string failure(const Request& request, std::string_view text) {
  return answer('?', request, text);
}

Colour parse_colour(std::string_view word) {
  if (same_ignoring_case(word, "b") || same_ignoring_case(word, "black")) return Colour::black;
  if (same_ignoring_case(word, "w") || same_ignoring_case(word, "white")) return Colour::white;
  throw ProtocolError("syntax error: " + quote(word) + " is neither black nor white");
}

std::optional<Vertex> parse_vertex(std::string_view word) {
  if (same_ignoring_case(word, "pass")) return {};
  const auto column = std::ranges::find_if(column_letters, [&](const char& letter) {
    return same_ignoring_case(word.substr(0, 1), {&letter, 1});
  });
  if (column != column_letters.end() && is_digits(word.substr(1))) {
    const std::int64_t row = *parse_integer(word.substr(1));
    if (row >= 1 && row <= std::ssize(column_letters)) {
      return Vertex{static_cast<int>(column - column_letters.begin()), static_cast<int>(row - 1)};
    }
  }
  throw ProtocolError("syntax error: " + quote(word) + " is not a vertex such as C3");
}

std::string to_text(std::optional<Vertex> vertex) {
  if (!vertex) return "pass";
  return column_letters.at(vertex->column) + std::to_string(vertex->row + 1);
}

std::int64_t parse_count(std::string_view word) {
  const auto value = parse_integer(word);
  if (value && *value >= 0 && *value <= std::numeric_limits<std::int32_t>::max()) return *value;
  throw ProtocolError("syntax error: " + quote(word) + " is not a whole number from 0 up");
}

}  // namespace tiaojia::protocol::gtp
