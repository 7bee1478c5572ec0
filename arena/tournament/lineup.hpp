#pragma once

#include "arena/tournament/candidates.hpp"
#include "arena/tournament/open_event.hpp"

// From candidates to an event's list of players.
namespace tiaojia::arena {

/// Throws UsageError if a file of the run is one of the program's, or would be shown to it.
void refuse_outputs_in(const EngineSettings& program, const SessionSettings& session,
                       const std::filesystem::path& database);

/// Starts each. Throws if some cannot play, unless the session skips those.
void try_candidates(std::vector<Candidate>& candidates, OpenEvent& event,
                    const std::filesystem::path& database, const HostMaker& make_host);

/// Finds the stored players among the candidates, and adds the others. One that has changed is
/// refused, or with `pass_over_changed` is absent.
void enter_candidates(OpenEvent& event, const std::vector<Candidate>& candidates,
                      bool pass_over_changed);

[[noreturn]] void refuse_change(const OpenEvent& event, const std::string& change,
                                std::string_view advice = "Give this run another -event name");

}  // namespace tiaojia::arena
