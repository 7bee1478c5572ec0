#pragma once

#include "arena/model/engine_settings.hpp"
#include "arena/settings/directive.hpp"

namespace tiaojia::arena {

struct EntrantFile {
  Words words;  ///< As after -engine.
  std::string build{};
};

/// Reads the engine.toml in a submission's copy. Throws if it sets a key that entrants may not set.
EntrantFile read_entrant_file(const std::filesystem::path& folder);

/// Rebuilds a player from its current submission, and then applies `keys`. A new command discards
/// the old one's arguments, files and folder. `take` returns a submission's -engine directive.
EngineSettings resubmitted(EngineSettings player, const std::vector<Directive>& keys, Words& notes,
                           const std::function<Directive(const std::filesystem::path&)>& take);

}  // namespace tiaojia::arena
