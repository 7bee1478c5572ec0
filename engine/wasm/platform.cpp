// The shipped networks, which a browser's worker downloads when it needs them.

#include <emscripten.h>

#include <fstream>
#include <iterator>
#include <stdexcept>

#include "engine/eval/shipped.hpp"
#include "engine/support/text.hpp"

EM_JS(bool, download_network, (const char* name),
      { return Module["downloadNetwork"](UTF8ToString(name)); });

namespace tiaojia::network {

std::vector<std::string> shipped_names() {
  const auto names = split_blanks(TIAOJIA_NETWORKS);
  return {names.begin(), names.end()};
}

std::string shipped_bytes(const std::string& name) {
  if (!download_network(name.c_str())) throw std::runtime_error("cannot download " + name);
  std::ifstream file(name, std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

}  // namespace tiaojia::network
