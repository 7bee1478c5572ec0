#pragma once

#include "arena/settings/directive.hpp"

namespace tiaojia::arena {

/// An -engine for each program in the folder, and for each folder in it that has an engine.toml, by
/// name. Whatever is passed over is added to `notes`, with the reason.
std::vector<Directive> engines_in_folder(const std::filesystem::path& folder, Words& notes);

}  // namespace tiaojia::arena
