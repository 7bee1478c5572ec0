#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "arena/formats/skipped_games.hpp"
#include "arena/store/store.hpp"
#include "ratings/game.hpp"

namespace tiaojia::arena {

/// A choice of games, by the names that users see. Without events or variants, all are chosen.
struct GameChoice {
  std::vector<std::string> events{};
  std::vector<std::string> variants{};
  std::vector<std::string> excluded{};  ///< Players whose games are left out.
};

/// The chosen games, as ratings need them. Only players and variants with games are listed.
struct Results {
  std::vector<std::string> players;
  std::vector<std::string> variants;
  std::vector<ratings::Game> games;
  /// Games lost on time, by an illegal move, a crash or a stall, by player and variant.
  std::map<std::pair<ratings::Index, ratings::Index>, std::int64_t> forfeits;
  SkippedGames skipped;
  std::map<std::string, PlayerRecord> records;  ///< By label, for games from a database.
  std::vector<std::string> notes;               ///< Notes on variants that have several versions.

  void add(ratings::Game game, EndReason reason);
};

/// These throw, naming a near match, if the choice names something that is not there.
GameFilter filter_for(Store& store, const GameChoice& choice);
Results results_from_store(Store& store, const GameChoice& choice = {});
/// "-" is standard input. A game that two of the files hold counts once.
Results results_from_pgn(const std::vector<std::string>& files, const std::string& encoding,
                         const GameChoice& choice);

/// Whether `wanted` is the label in any letter case, or a title or alias of that built-in variant.
bool names_variant(const std::string& wanted, const std::string& label);

/// Throws "there is no <kind> named '<name>'", with a near match if there is one.
[[noreturn]] void fail_on_unknown(std::string_view kind, const std::string& name,
                                  std::vector<std::string> known);

}  // namespace tiaojia::arena
