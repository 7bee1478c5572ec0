#include "engine/support/command_line.hpp"

#include <charconv>
#include <cstdint>

#include "engine/support/platform.hpp"
#include "engine/support/text.hpp"

namespace tiaojia {
namespace {

template <typename Integer>
bool is_decimal(std::string_view text) {
  if (text.starts_with('+')) text.remove_prefix(1);
  Integer value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  return error == std::errc{} && end == text.data() + text.size();
}

}  // namespace

std::string without_leading_zeros(std::string text) {
  const std::size_t sign = text.starts_with('-') || text.starts_with('+') ? 1 : 0;
  if (text.size() > sign && text.find_first_not_of("0123456789", sign) == std::string::npos) {
    text.erase(sign, std::min(text.find_first_not_of('0', sign), text.size() - 1) - sign);
  }
  return text;
}

std::string objection_to_integer(std::string_view text, bool is_signed) {
  if (is_signed ? is_decimal<std::int64_t>(text) : is_decimal<std::uint64_t>(text)) return "";
  return excerpt(text) + " is not a decimal number" +
         (is_signed ? " that fits 64 bits" : " from 0 to 18446744073709551615");
}

std::vector<std::string> reversed_arguments(int argc, const char* const* argv) {
  const std::vector<std::string> typed = platform::arguments(argc, argv);
  std::vector<std::string> words;
  for (auto index = std::ssize(typed) - 1; index > 0; --index) {
    std::string_view word = typed[index];
    if (word.starts_with("--") && word.find('=') == word.size() - 1) {
      words.emplace_back();
      word.remove_suffix(1);
    }
    words.emplace_back(word);
  }
  return words;
}

}  // namespace tiaojia
