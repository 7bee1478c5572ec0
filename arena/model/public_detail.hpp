#pragma once

#include <string>
#include <string_view>

#include "arena/model/records.hpp"

namespace tiaojia::arena {

/// The part of a game's detail that is safe to publish. A forfeit's detail quotes the engine's
/// move, error message or standard error, which may hold source code and local paths.
std::string public_detail(EndReason reason, std::string_view detail);

/// "lost (crash: ...)", to show to the author of one side. An opponent's forfeit has no detail.
std::string outcome_for(const GameRecord& game, int side);

}  // namespace tiaojia::arena
