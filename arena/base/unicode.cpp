#include "arena/base/unicode.hpp"

#include <fmt/format.h>
#include <unicode/bytestream.h>
#include <unicode/normalizer2.h>
#include <unicode/uchar.h>
#include <unicode/unistr.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <cstdint>

#include "arena/base/words.hpp"

namespace tiaojia::arena {
namespace {

struct Character {
  std::string_view bytes;
  char32_t code = 0;
  bool well_formed = false;
};

/// Removes the first character, or one stray byte, from text that is not empty.
Character take_character(std::string_view& text) {
  const auto* const bytes = reinterpret_cast<const std::uint8_t*>(text.data());
  const int available = std::min<std::size_t>(text.size(), U8_MAX_LENGTH);
  int length = 0;
  UChar32 code = 0;
  U8_NEXT(bytes, length, available, code);  // NOLINT(bugprone-inc-dec-in-conditions): ICU's macro
  const Character character{text.substr(0, code >= 0 ? length : 1), static_cast<char32_t>(code),
                            code >= 0};
  text.remove_prefix(character.bytes.size());
  return character;
}

bool is_shown(const Character& character) {
  const char32_t code = character.code;
  return character.well_formed && code >= 0x20 && (code < 0x7f || code > 0x9f);
}

int columns_of(const Character& character) {
  if (!character.well_formed || character.code < 0x80) return 1;
  const auto code = static_cast<UChar32>(character.code);
  if ((U_GET_GC_MASK(code) & (U_GC_MN_MASK | U_GC_ME_MASK | U_GC_CF_MASK)) != 0) return 0;
  const int width = u_getIntPropertyValue(code, UCHAR_EAST_ASIAN_WIDTH);
  return width == U_EA_WIDE || width == U_EA_FULLWIDTH ? 2 : 1;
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
    if (is_shown(character)) {
      text += character.bytes;
    } else if (character.bytes == "\n") {
      text += "\\n";
    } else {
      for (const unsigned char byte : character.bytes) text += fmt::format("\\x{:02x}", byte);
    }
  }
  return text;
}

std::string without_controls(std::string_view bytes) {
  std::string text;
  while (!bytes.empty()) {
    const Character character = take_character(bytes);
    if (is_shown(character) || character.bytes == "\n" || character.bytes == "\t") {
      text += character.bytes;
    } else {
      text += fmt::format("\\u{:04x}", character.well_formed ? unsigned{character.code} : 0xFFFD);
    }
  }
  return text;
}

std::string normalized_name(std::string_view name) {
  // Fast path: this runs for every rated game, and most names need no change.
  const auto is_plain = [](char c) { return c >= ' ' && c <= '~'; };
  const auto are_spaces = [](char a, char b) { return a == ' ' && b == ' '; };
  if (std::ranges::all_of(name, is_plain) && !name.starts_with(' ') && !name.ends_with(' ') &&
      std::ranges::adjacent_find(name, are_spaces) == name.end()) {
    return std::string(name);
  }
  std::string spaced;
  for (bool after_space = false; !name.empty();) {
    const Character character = take_character(name);
    const auto code = static_cast<UChar32>(character.code);
    if (code == 0) continue;  // Fixed-width exports pad names with NUL.
    // Drop invisible formatting characters, except the joiners that some scripts need.
    if (u_charType(code) == U_FORMAT_CHAR && !u_hasBinaryProperty(code, UCHAR_JOIN_CONTROL))
      continue;
    const bool is_space = u_charType(code) == U_SPACE_SEPARATOR;
    if (!is_space) spaced.append(after_space && !spaced.empty() ? " " : "") += character.bytes;
    after_space = is_space;
  }
  UErrorCode status = U_ZERO_ERROR;
  std::string composed;
  icu::StringByteSink<std::string> sink(&composed);
  icu::Normalizer2::getNFCInstance(status)->normalizeUTF8(0, trimmed(spaced), sink, nullptr,
                                                          status);
  return composed;
}

std::string case_folded(std::string_view text) {
  std::string folded;
  return icu::UnicodeString::fromUTF8(text).foldCase().toUTF8String(folded);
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

}  // namespace tiaojia::arena
