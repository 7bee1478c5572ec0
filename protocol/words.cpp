#include "protocol/words.hpp"

#include <algorithm>
#include <charconv>

namespace tiaojia::protocol {
namespace {

constexpr bool is_blank(char byte) { return byte == ' ' || (byte >= '\t' && byte <= '\r'); }

void skip_blanks(std::string_view& text) {
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
}

}  // namespace

bool same_ignoring_case(std::string_view left, std::string_view right) {
  const auto lower = [](char byte) { return byte >= 'A' && byte <= 'Z' ? byte | 0x20 : byte; };
  return std::ranges::equal(left, right, {}, lower, lower);
}

std::optional<std::int64_t> parse_integer(std::string_view word) {
  constexpr std::int64_t limit = std::int64_t{1} << 60;
  if (word.starts_with('+')) word.remove_prefix(1);
  std::int64_t value = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value);
  if (error == std::errc::invalid_argument || end != word.data() + word.size()) return {};
  if (error == std::errc::result_out_of_range) return word.starts_with('-') ? -limit : limit;
  return std::clamp(value, -limit, limit);
}

std::string quote(std::string_view word) {
  constexpr std::size_t longest = 60;
  std::string shown = "'";
  for (const char byte : word.substr(0, longest)) shown += byte >= ' ' && byte <= '~' ? byte : '?';
  return shown + (word.size() > longest ? "...'" : "'");
}

Words::Words(std::string_view line) : rest_(line) {
  if (rest_.starts_with("\xEF\xBB\xBF")) rest_.remove_prefix(3);
  skip_blanks(rest_);
}

std::string_view Words::peek() const {
  return {rest_.begin(), std::ranges::find_if(rest_, is_blank)};
}

std::string_view Words::next() {
  const std::string_view word = peek();
  rest_.remove_prefix(word.size());
  skip_blanks(rest_);
  return word;
}

bool Words::accept(std::string_view keyword) {
  if (!same_ignoring_case(peek(), keyword)) return false;
  next();
  return true;
}

std::string_view Words::until(std::initializer_list<std::string_view> keywords) {
  const auto is_next = [&](std::string_view keyword) {
    return same_ignoring_case(peek(), keyword);
  };
  const char* const start = rest_.data();
  const char* end = start;
  while (!done() && std::ranges::none_of(keywords, is_next)) {
    const std::string_view word = next();
    end = word.data() + word.size();
  }
  return {start, end};
}

std::vector<std::string> Words::rest_as_words() {
  std::vector<std::string> words;
  while (!done()) words.emplace_back(next());
  return words;
}

}  // namespace tiaojia::protocol
