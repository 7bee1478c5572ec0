#pragma once

#include <string>

namespace tiaojia::arena {

/// "Warning: TEXT" on standard error.
void warn(const std::string& text);
/// The same, unless this program has said so already. Any thread may call it.
void warn_once(const std::string& text);

}  // namespace tiaojia::arena
