#include "arena/base/console.hpp"

#include <unistd.h>

#include <cstdio>
#include <mutex>
#include <set>

#include "arena/base/unicode.hpp"

namespace tiaojia::arena {

void print_output(std::string_view text) {
  static const bool is_terminal = isatty(STDOUT_FILENO) != 0;
  std::string escaped;
  if (is_terminal) text = escaped = without_controls(text);
  if (!text.empty()) std::fwrite(text.data(), 1, text.size(), stdout);
}

void print_error(std::string_view text) {
  std::fflush(stdout);
  std::fputs(without_controls(text).c_str(), stderr);
}

void warn(const std::string& text) { print_error("Warning: " + text + "\n"); }

void warn_once(const std::string& text) {
  static std::mutex mutex;
  static std::set<std::string> said;
  const std::scoped_lock lock(mutex);
  if (said.insert(text).second) warn(text);
}

}  // namespace tiaojia::arena
