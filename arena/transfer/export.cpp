#include "arena/transfer/export.hpp"

#include <algorithm>

#include "arena/base/console.hpp"
#include "arena/formats/game_rows.hpp"
#include "arena/formats/pgn_writer.hpp"

namespace tiaojia::arena {
namespace {

/// Whether only its tag tells that player 2 began, or that somebody moved twice.
bool has_odd_turns(const GameRecord& game) {
  return std::ranges::any_of(
      game.tags, [](const auto& tag) { return tag.first == "Movers" && tag.second != "1"; });
}

}  // namespace

std::int64_t export_games(Store& store, const GameFilter& filter, GameFormat format,
                          const TextSink& write) {
  std::map<RowId, EventRecord> events;
  std::map<RowId, VariantRecord> variants;
  std::map<RowId, PlayerRecord> players;
  if (format == GameFormat::csv) write(games_csv_header());
  std::int64_t count = 0;
  store.read_games(filter, [&](const GameRecord& game) {
    // Read in the midst of the query, these are of the same moment as its games.
    if (count++ == 0) {
      for (const EventRecord& event : store.events()) events[event.id] = event;
      variants = store.variants();
      players = store.players();
    }
    if (format == GameFormat::csv && has_odd_turns(game))
      warn_once("CSV does not say who made each move of a referee's game; PGN and JSON lines do");
    const EventRecord& event = events[game.event];
    const VariantRecord& variant = variants[game.variant];
    if (format == GameFormat::pgn) {
      write(to_pgn(game, event, variant, players[game.p1], players[game.p2]));
    } else {
      const PortableGame portable =
          portable_game(game, event, variant, players[game.p1], players[game.p2]);
      write(format == GameFormat::csv ? to_csv_row(portable) : to_json_line(portable));
    }
  });
  return count;
}

}  // namespace tiaojia::arena
