#pragma once

#include <string>
#include <string_view>

// All output goes through here, so that no name can give a terminal commands.
namespace tiaojia::arena {

/// On standard output, escaped if that is a terminal. A failure shows in flush_standard_output().
void print_output(std::string_view text);
/// On standard error, and always escaped.
void print_error(std::string_view text);

/// "Warning: TEXT" on standard error.
void warn(const std::string& text);
/// The same, unless this program has said so already. Any thread may call it.
void warn_once(const std::string& text);

}  // namespace tiaojia::arena
