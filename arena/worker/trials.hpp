#pragma once

#include <string>
#include <vector>

#include "arena/players/trial.hpp"
#include "arena/worker/variant_cache.hpp"

// What every machine does before its first game, so that their trials are alike.
namespace tiaojia::arena {

/// These throw if this machine cannot enforce one of the guards.
void require_guards(const SessionSettings& session);
void apply_guards(EngineSettings& player, const SessionSettings& session);

/// Of each variant's book, the line that trials start from.
Words first_lines(const std::vector<std::string>& books);
TrialSettings trial_settings(const EventSpec& spec, const Words& first_lines, VariantCache& cache);

/// Starts the variant's referee once, and sets its digests. Returns what looks wrong.
Words hold_referee_trial(EventVariant& variant, VariantCache& cache);

}  // namespace tiaojia::arena
