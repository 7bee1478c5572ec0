#include "arena/text/unicode.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/locale/encoding_utf.hpp>
#include <clocale>
#include <cwchar>

namespace tiaojia::arena {
namespace {

struct Character {
  std::string_view bytes;
  char32_t code = 0;
  bool well_formed = false;
};

/// Removes the first character, or one stray byte, from text that is not empty.
Character take_character(std::string_view& text) {
  namespace utf = boost::locale::utf;
  const char* next = text.data();
  const auto code = utf::utf_traits<char>::decode(next, text.data() + text.size());
  const bool well_formed = code != utf::illegal && code != utf::incomplete;
  const Character character{text.substr(0, well_formed ? next - text.data() : 1), code,
                            well_formed};
  text.remove_prefix(character.bytes.size());
  return character;
}

int columns_of(const Character& character) {
  if (!character.well_formed || character.code < 0x80) return 1;
  // wcwidth follows the thread's locale, and the user's may be plain C.
  static const locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  const locale_t previous = uselocale(utf8);
  const int columns = wcwidth(static_cast<wchar_t>(character.code));
  uselocale(previous);
  return columns < 0 ? 1 : columns;
}

}  // namespace

std::string valid_utf8(std::string_view bytes) {
  const auto is_plain = [](char c) { return static_cast<unsigned char>(c - 1) < 0x7f; };
  if (std::all_of(bytes.begin(), bytes.end(), is_plain)) return std::string(bytes);
  std::string text;
  while (!bytes.empty()) {
    const Character character = take_character(bytes);
    text += character.well_formed && character.code != 0 ? character.bytes : "\uFFFD";
  }
  return text;
}

std::string printable(std::string_view bytes, std::size_t max_bytes) {
  std::string text;
  for (std::size_t taken = 0; !bytes.empty();) {
    const Character character = take_character(bytes);
    taken += character.bytes.size();
    if (taken > max_bytes) return text + "...";
    const char32_t code = character.code;
    if (character.well_formed && code >= 0x20 && (code < 0x7f || code > 0x9f)) {
      text += character.bytes;
    } else if (character.bytes == "\n") {
      text += "\\n";
    } else {
      for (const unsigned char byte : character.bytes) text += fmt::format("\\x{:02x}", byte);
    }
  }
  return text;
}

int display_width(std::string_view text) {
  int columns = 0;
  while (!text.empty()) columns += columns_of(take_character(text));
  return columns;
}

std::string_view clip_to_width(std::string_view text, int columns) {
  for (std::string_view rest = text; !rest.empty();) {
    const std::size_t length = text.size() - rest.size();
    columns -= columns_of(take_character(rest));
    if (columns < 0) return text.substr(0, length);
  }
  return text;
}

std::string utf16_to_utf8(std::string_view bytes, bool big_endian) {
  std::u16string units;
  for (std::size_t i = 0; i + 1 < bytes.size(); i += 2) {
    const auto high = static_cast<unsigned char>(bytes[big_endian ? i : i + 1]);
    const auto low = static_cast<unsigned char>(bytes[big_endian ? i + 1 : i]);
    units += static_cast<char16_t>(high << 8 | low);
  }
  return boost::locale::conv::utf_to_utf<char>(units);
}

}  // namespace tiaojia::arena
