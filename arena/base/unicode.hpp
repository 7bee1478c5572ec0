#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace tiaojia::arena {

/// The text with U+FFFD for each NUL and each byte that is not part of well-formed UTF-8.
std::string valid_utf8(std::string_view bytes);

/// One line that is safe on a terminal: control characters and stray bytes become `\n` or `\xNN`.
/// Input past `max_bytes` is replaced by "...".
std::string printable(std::string_view bytes, std::size_t max_bytes = std::string_view::npos);

/// Like printable(), but keeps LF and tabs. It escapes as `\uNNNN`, so JSON stays valid.
std::string without_controls(std::string_view bytes);

/// Gives names that look alike the same spelling. The result is composed (NFC) and trimmed, has no
/// invisible characters, and has one plain space between words.
std::string normalized_name(std::string_view name);

/// Equal for texts that differ only in letter case, in any script.
std::string case_folded(std::string_view text);

/// The terminal columns that the text takes; a Chinese character takes two.
int display_width(std::string_view text);

/// The longest prefix of the text that fits in `columns`.
std::string_view clip_to_width(std::string_view text, int columns);

}  // namespace tiaojia::arena
