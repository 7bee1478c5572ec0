#pragma once

#include <filesystem>
#include <vector>

#include "arena/match/engine_settings.hpp"
#include "arena/settings/values.hpp"

namespace tiaojia::arena {

/// One player from the words of -each and its own, which win. What is ignored is added to
/// `notes`. Throws UsageError.
EngineSettings read_engine(const Words& each, const Words& own, Words& notes);

/// Words from which read_engine gives these settings again, but for `base`.
Words words_of(const EngineSettings& engine);

/// The words of one player for each program in a folder, by name. Files that are passed over are
/// added to `notes`.
std::vector<Words> engines_in_folder(const std::filesystem::path& folder, Words& notes);

}  // namespace tiaojia::arena
