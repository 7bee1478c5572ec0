#pragma once

#include <filesystem>
#include <vector>

#include "arena/model/engine_settings.hpp"
#include "arena/settings/directive.hpp"

namespace tiaojia::arena {

/// What `sweep=KEY:A,B` says.
struct SweptKey {
  std::string key;
  Words values{};
};

/// Maps keys that override each other, such as tc and st, to one name. Returns "" for keys that
/// accumulate, such as arg.
std::string setting_of_key(std::string_view written);

/// Applies one -each or -engine. Adds a note for each ignored key. Adds any sweep to `sweeps`, or
/// refuses it if `sweeps` is null. Throws UsageError.
void apply_engine_keys(EngineSettings& engine, const Directive& given, Words& notes,
                       std::vector<SweptKey>* sweeps = nullptr);

/// Builds one player. The directives are each -each, then the player's own -engine, which overrides
/// them.
EngineSettings read_engine(const std::vector<Directive>& directives, Words& notes);

/// Builds one player for each combination of the swept values, named "NAME@KEY=VALUE".
std::vector<EngineSettings> read_swept_engines(const std::vector<Directive>& directives,
                                               Words& notes);

}  // namespace tiaojia::arena
