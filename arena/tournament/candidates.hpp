#pragma once

#include "arena/tournament/preflight.hpp"

namespace tiaojia::arena {

/// One who may play in an event.
struct Candidate {
  EngineSettings engine;
  RowId id = 0;          ///< If the database knows it.
  RowId forerunner = 0;  ///< The player whose place it takes, with other limits or files.
  std::optional<Entrant> expected{};  ///< What an earlier event stored of its files.
  bool is_needed = false;             ///< Not even -skip-broken goes on without it.
  Preflight trial{};
};

/// Those of the flags, the finalists of -top, or a newcomer and the rated players; but none who
/// has withdrawn from the event. Settles the settings, and gives the plan its rules and variants.
std::vector<Candidate> gather_candidates(RunSettings& settings,
                                         const std::filesystem::path& database,
                                         const HostMaker& make_host, EventPlan& plan);

}  // namespace tiaojia::arena
