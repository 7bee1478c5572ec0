#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "arena/standings/rating_report.hpp"
#include "arena/store/store.hpp"

namespace tiaojia::arena {

struct HtmlReportSettings {
  std::vector<std::string> events{};  ///< Empty for all.
  std::int64_t replays = 200;         ///< How many of each event's games it holds.
  std::filesystem::path tables{};
  std::vector<std::string> excluded{};  ///< Players whose names are hidden.
  bool with_engine_output = false;      ///< Which may hold a student's source, and local paths.
  ReportOptions list{};                 ///< For the rating list over all of its events.
};

struct HtmlReport {
  std::string page;
  std::int64_t games = 0;
  std::int64_t replays = 0;
};

/// The results view as one file, which needs no server and asks nothing of the network.
HtmlReport html_report(Store& store, const HtmlReportSettings& settings);

}  // namespace tiaojia::arena
