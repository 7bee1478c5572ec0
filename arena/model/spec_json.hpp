#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

#include "arena/model/event.hpp"

namespace tiaojia::arena {

/// It holds no row ids and no labels, so it can be copied between databases.
std::string spec_text(const EventSpec& spec);
/// Throws if the text is not a playable spec.
EventSpec parse_spec(const std::string& text);

/// A path need not be UTF-8, but a JSON string must be. So such a path is stored as its bytes.
std::string text_or_bytes(const nlohmann::json& json);
/// These turn every such string within the value into {"bytes": [...]}, and back.
void wrap_bytes(nlohmann::json& json);
void unwrap_bytes(nlohmann::json& json);

}  // namespace tiaojia::arena
