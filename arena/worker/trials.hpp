#pragma once

#include <string>
#include <vector>

#include "arena/players/trial.hpp"
#include "arena/worker/variant_cache.hpp"

// The checks that every machine runs before its first game. They are shared so that trials are the
// same everywhere.
namespace tiaojia::arena {

/// These throw if this machine cannot enforce one of the guards.
void require_guards(const SessionSettings& session);
void apply_guards(EngineSettings& player, const SessionSettings& session);

/// The first line of each variant's book. Trials start from it.
Words first_lines(const std::vector<std::string>& books);
TrialSettings trial_settings(const EventSpec& spec, const Words& first_lines, VariantCache& cache);

/// Starts the variant's referee once, and sets its digests. Returns any warnings.
Words hold_referee_trial(EventVariant& variant, VariantCache& cache);

}  // namespace tiaojia::arena
