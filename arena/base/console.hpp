#pragma once

#include <string>
#include <string_view>

// All output goes through here, so that a name cannot send escape sequences to a terminal.
namespace tiaojia::arena {

/// Writes to standard output, escaped if that is a terminal. flush_standard_output() reports write
/// errors.
void print_output(std::string_view text);
/// Writes to standard error, always escaped.
void print_error(std::string_view text);

/// "Warning: TEXT" on standard error.
void warn(const std::string& text);
/// Like warn(), but prints each text only once. Thread-safe.
void warn_once(const std::string& text);

}  // namespace tiaojia::arena
