#pragma once

#include <string>

#include "arena/report/skipped_games.hpp"
#include "arena/store/intake.hpp"

namespace tiaojia::arena {

struct Imported {
  IntakeSummary summary;
  SkippedGames skipped;
};

/// Adds the games of a PGN, CSV or JSON lines file that the database lacks; "-" is standard
/// input. Throws, with nothing added, if the file cannot be read or holds no usable game.
Imported import_games(Store& store, const std::string& file);

}  // namespace tiaojia::arena
