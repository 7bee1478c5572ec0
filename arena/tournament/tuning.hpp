#pragma once

#include "arena/standings/tuning_path.hpp"
#include "arena/tournament/ready_event.hpp"

// A tuning as an event: one player, whose options hold the start, and whose games against itself
// count in no rating.
namespace tiaojia::arena {

/// Starts the engine once, to hold the ranges against what it declares. Gives it a starting value
/// for each that has none, and a name apart from the one that it is rated under.
void prepare_tuning(EngineSettings& engine, std::vector<TunedOption>& options,
                    const HostMaker& make_host, Words& notes);

/// With the stored results. The plan needs no variants.
TuningPath tuning_of(Store& store, const EventRecord& event, const EventPlan& plan);
/// Nothing for any other kind of event.
std::optional<TuningPath> tuning_of(Store& store, const EventRecord& event);

/// The path must outlive it, and changes only when a result is added.
std::unique_ptr<Pairer> tuning_pairer(Schedule schedule, TuningPath& path);

/// "option.A=1 option.B=2".
std::string option_words(const NamedValues& options);
/// For a shell: an SPRT of the best values against those of the start.
std::string command_that_tests(const TuningPath& path, const ReadyEvent& event,
                               const std::filesystem::path& database);

}  // namespace tiaojia::arena
