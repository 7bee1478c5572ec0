#pragma once

#include "arena/model/engine_settings.hpp"
#include "arena/settings/directive.hpp"

namespace tiaojia::arena {

struct EntrantFile {
  Words words;  ///< As after -engine.
  std::string build{};
};

/// The engine.toml in a copy of a submission. Throws if it says more than an entrant may.
EntrantFile read_entrant_file(const std::filesystem::path& folder);

/// A player as its submission is now, and then with the keys. A new command replaces all that
/// belonged to the old. `take` gives the -engine of a submission.
EngineSettings resubmitted(EngineSettings player, const std::vector<Directive>& keys, Words& notes,
                           const std::function<Directive(const std::filesystem::path&)>& take);

}  // namespace tiaojia::arena
