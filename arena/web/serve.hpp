#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "arena/match/engine.hpp"

namespace tiaojia::arena {

struct ServeSettings {
  std::string address = "127.0.0.1";
  int port = 8642;                        ///< 0 for any that is free.
  std::vector<std::string> host_names{};  ///< Further names under which the page may be opened.
  std::filesystem::path database{};       ///< It need not exist yet.
  std::filesystem::path tables{};
  std::vector<PlayedVariant> variants{};
  std::string first_variant{};  ///< The one that the page opens with.
  std::vector<EngineSettings> engines{};
  /// Whether visitors may see commands, what engines wrote, and errors that name local paths.
  bool is_private = false;
  int most_engines = 4;
  EngineHost host{};  ///< Its `cancel` must be set: it ends the server too.
};

/// Starts each engine once to learn its options, calls `on_listening` with the page's address,
/// and serves the page until cancelled.
void serve_page(const ServeSettings& settings,
                const std::function<void(const std::string& url)>& on_listening);

}  // namespace tiaojia::arena
