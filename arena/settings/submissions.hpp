#pragma once

#include "arena/model/engine_settings.hpp"
#include "arena/settings/directive.hpp"

namespace tiaojia::arena {

/// An -engine for each program in the folder, and for each folder in it that has an engine.toml, by
/// name. Whatever is passed over is added to `notes`, with the reason.
std::vector<Directive> engines_in_folder(const std::filesystem::path& folder, Words& notes);

/// A player as its submission is now, and then with the keys. A new command replaces all that
/// belonged to the old.
EngineSettings resubmitted(EngineSettings player, const std::vector<Directive>& keys, Words& notes);

}  // namespace tiaojia::arena
