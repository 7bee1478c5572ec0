#pragma once

#include <filesystem>
#include <vector>

#include "arena/model/engine_settings.hpp"
#include "arena/settings/directive.hpp"

namespace tiaojia::arena {

/// Applies one -each or -engine. What is ignored is added to `notes`. Throws UsageError.
void apply_engine_keys(EngineSettings& engine, const Directive& given, Words& notes);

/// One player from the uses of -each and, last, its own -engine, which wins.
EngineSettings read_engine(const std::vector<Directive>& directives, Words& notes);

/// Words from which read_engine gives these settings again, but for `base`.
Words words_of(const EngineSettings& engine);

}  // namespace tiaojia::arena
