#include "engine/eval/shipped.hpp"

#include <span>
#include <stdexcept>
#include <string_view>
#include <utility>

namespace tiaojia::network {

std::span<const std::pair<std::string_view, std::string_view>> builtin_files();

std::vector<std::string> shipped_names() {
  std::vector<std::string> names;
  for (const auto& [name, bytes] : builtin_files()) names.emplace_back(name);
  return names;
}

std::string shipped_bytes(const std::string& name) {
  for (const auto& [own_name, bytes] : builtin_files()) {
    if (own_name == name) return std::string(bytes);
  }
  throw std::invalid_argument("no network is shipped as " + name);
}

}  // namespace tiaojia::network
