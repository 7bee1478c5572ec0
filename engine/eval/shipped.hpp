#pragma once

#include <string>
#include <vector>

// The networks that come with the engine. A program holds them, and a web page fetches them.
namespace tiaojia::network {

// Each is named after a built-in variant, as in "heshang.tjn".
std::vector<std::string> shipped_names();
std::string shipped_bytes(const std::string& name);

}  // namespace tiaojia::network
