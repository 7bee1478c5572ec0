#include "arena/transfer/export.hpp"

#include <algorithm>

#include "arena/formats/game_rows.hpp"
#include "arena/formats/pgn_writer.hpp"

namespace tiaojia::arena {

std::int64_t export_games(Store& store, const GameFilter& filter, GameFormat format,
                          bool with_private, const TextSink& write) {
  std::map<RowId, EventRecord> events;
  std::map<RowId, VariantRecord> variants;
  std::map<RowId, PlayerRecord> players;
  if (format == GameFormat::csv) write(games_csv_header());
  std::int64_t count = 0;
  store.read_games(filter, [&](GameRecord game) {
    // Read these during the query, so that they come from the same snapshot as the games.
    if (count++ == 0) {
      for (const EventRecord& event : store.events()) events[event.id] = event;
      variants = store.variants();
      players = store.players();
    }
    const EventRecord& event = events[game.event];
    const auto is_chosen = [&](const EventVariant& variant) {
      return std::ranges::count(filter.variants, variant.id) > 0;
    };
    if (!filter.variants.empty() && !std::ranges::all_of(event.variants, is_chosen))
      disown_standings(game);
    const VariantRecord& variant = variants[game.variant];
    if (format == GameFormat::pgn) {
      write(to_pgn(game, event, variant, players[game.p1], players[game.p2], with_private));
    } else {
      const PortableGame portable =
          portable_game(game, event, variant, players[game.p1], players[game.p2], with_private);
      write(format == GameFormat::csv ? to_csv_row(portable) : to_json_line(portable));
    }
  });
  return count;
}

}  // namespace tiaojia::arena
