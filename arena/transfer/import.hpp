#pragma once

#include <string>

#include "arena/formats/skipped_games.hpp"
#include "arena/transfer/intake.hpp"

namespace tiaojia::arena {

struct Imported {
  IntakeSummary summary;
  SkippedGames skipped;
};

/// Adds the games of a PGN, CSV or JSON lines file that the database lacks; "-" is standard
/// input. Throws, with nothing added, if the file cannot be read or holds no usable game.
Imported import_games(Store& store, const std::string& file, const std::string& encoding);

}  // namespace tiaojia::arena
