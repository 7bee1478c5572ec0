#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "arena/store/store.hpp"

namespace tiaojia::arena {

struct HtmlReportSettings {
  std::vector<std::string> events{};  ///< Empty for all.
  std::int64_t replays = 200;         ///< How many of each event's games it holds.
  std::filesystem::path tables{};
  std::vector<std::string> excluded{};
  bool with_engine_output = false;  ///< Which may hold a student's source, and local paths.
};

struct HtmlReport {
  std::string page;
  std::int64_t games = 0;
  std::int64_t replays = 0;
};

/// The results view as one file, which needs no server and asks nothing of the network.
HtmlReport html_report(Store& store, const HtmlReportSettings& settings);

}  // namespace tiaojia::arena
