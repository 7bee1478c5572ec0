#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <vector>

#include "arena/settings/run_settings.hpp"
#include "arena/store/store.hpp"

namespace tiaojia::arena {

/// Turns submissions into players. Each player runs in a copy of its submission.
class Entrants {
 public:
  /// The database, if it exists, supplies the event's earlier entrants and their builds.
  explicit Entrants(RunSettings& settings, const std::filesystem::path& database = {});

  /// Copies and builds a submission, and returns its -engine directive. Throws if that fails.
  Directive take(const std::filesystem::path& submission);

  /// Adds an -engine to the settings for each entrant in -engines, and turns on the sandbox. Adds a
  /// note for each skipped file. An existing event accepts new files only with -update.
  void take_folders();

  /// Adds the stored event's entrants, and marks the candidates that are their resubmissions.
  void add_stored(EventRequest& request) const;

 private:
  void take_folder(const std::filesystem::path& folder);
  bool has_entrant(const std::function<bool(const EngineSettings&)>& fits) const;

  RunSettings& settings_;
  std::unique_ptr<Store> store_;
  EventRecord stored_;
  bool is_closed_ = false;
  std::vector<Rejection> rejections_;
};

}  // namespace tiaojia::arena
