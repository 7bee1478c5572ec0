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

/// One name for the keys that replace each other, and none for those that add up.
std::string setting_of_key(std::string_view written);

/// Applies one -each or -engine. What is ignored is added to `notes`. A sweep is added to `sweeps`,
/// and without those is refused. Throws UsageError.
void apply_engine_keys(EngineSettings& engine, const Directive& given, Words& notes,
                       std::vector<SweptKey>* sweeps = nullptr);

/// One player from the uses of -each and, last, its own -engine, which wins.
EngineSettings read_engine(const std::vector<Directive>& directives, Words& notes);

/// The same, but a player for each combination of the swept values, named "NAME@KEY=VALUE".
std::vector<EngineSettings> read_swept_engines(const std::vector<Directive>& directives,
                                               Words& notes);

}  // namespace tiaojia::arena
