#include "arena/base/console.hpp"

#include <cstdio>
#include <mutex>
#include <set>

namespace tiaojia::arena {

void warn(const std::string& text) {
  std::fflush(stdout);
  std::fputs(("Warning: " + text + "\n").c_str(), stderr);
}

void warn_once(const std::string& text) {
  static std::mutex mutex;
  static std::set<std::string> said;
  const std::scoped_lock lock(mutex);
  if (said.insert(text).second) warn(text);
}

}  // namespace tiaojia::arena
