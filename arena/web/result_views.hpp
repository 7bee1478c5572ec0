#pragma once

#include <map>
#include <string>

#include "arena/store/store.hpp"
#include "arena/web/page_json.hpp"
#include "arena/web/table_shelf.hpp"

namespace tiaojia::arena {

/// Which of an event's games to list. Names are labels; an empty text allows all.
struct GameQuery {
  std::string player{};
  std::string opponent{};
  std::string variant{};
  std::string outcome{};  ///< win, draw or loss: for `player`, or without one for player 1.
  std::string ending{};   ///< A reason, or `forfeit` for any of those.
  bool newest_first = false;
  /// Only games stored no later than an earlier answer's `latest`, so that a list stands still.
  RowId through = 0;
  std::int64_t around = 0;  ///< A game whose neighbours in the list are wanted.
  std::int64_t offset = 0;
  std::int64_t limit = 20;
};

/// The stored results, as the page shows them. What is not there throws Refusal.
class ResultViews {
 public:
  ResultViews(Store& store, TableShelf& tables) : store_(store), tables_(tables) {}

  EventRecord event_named(const std::string& name);
  /// How far an event is; quick enough to ask of every event once a second.
  PageJson progress(const EventRecord& event);
  PageJson standings(const EventRecord& event);
  /// Over these events, or with none named over all; with the sweeps among its players.
  PageJson rating_list(const std::vector<std::string>& events);
  /// How many of these games there are of each event, variant, pairing, result and reason.
  PageJson counts(const GameFilter& filter);
  /// Each player's as `stats -json` gives them. This reads every move, so it is asked for apart.
  PageJson move_stats(const GameFilter& filter);
  PlayerRecord player_labelled(const std::string& label);
  PageJson games(const EventRecord& event, const GameQuery& query);
  /// `rules` is null, and there are no frames, for a game that we cannot draw.
  PageJson replay(const EventRecord& event, std::int64_t number);

 private:
  PageJson summary(const GameRecord& game);
  const std::string& player_label(RowId id);
  const VariantRecord& variant(RowId id);

  Store& store_;
  TableShelf& tables_;
  std::map<RowId, PlayerRecord> players_;
  std::map<RowId, VariantRecord> variants_;
};

/// A command and options may hold local paths.
PageJson player_view(const PlayerRecord& player, bool with_command);

}  // namespace tiaojia::arena
