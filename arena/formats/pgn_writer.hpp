#pragma once

#include <string>

#include "arena/formats/portable_game.hpp"

namespace tiaojia::arena {

/// One game, with the blank line after it. White is player 1.
std::string to_pgn(const PortableGame& game);

/// The same, with the players' time controls.
std::string to_pgn(const GameRecord& game, const EventRecord& event, const VariantRecord& variant,
                   const PlayerRecord& p1, const PlayerRecord& p2, bool with_private);

/// The standard tags that can be derived from a record. The record's own `tags` override them.
NamedValues derived_pgn_tags(const GameRecord& game);

}  // namespace tiaojia::arena
