#pragma once

#include <string>
#include <string_view>

#include "arena/model/records.hpp"

namespace tiaojia::arena {

/// What anyone may see of a game's detail. A forfeit's cause quotes the engine: its move, then its
/// complaint or its standard error. These may hold source code and local paths.
std::string public_detail(EndReason reason, std::string_view detail);

/// "lost (crash: ...)", for the eyes of one side's author. Only its own forfeit is given in full.
std::string outcome_for(const GameRecord& game, int side);

}  // namespace tiaojia::arena
