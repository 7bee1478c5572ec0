#pragma once

#include <map>
#include <string>

#include "arena/standings/rating_report.hpp"
#include "arena/store/store.hpp"
#include "arena/web/table_shelf.hpp"
#include "engine/views/page_json.hpp"

namespace tiaojia::arena {

/// Which of an event's games to list. Names are labels; an empty text allows all.
struct GameQuery {
  std::string player{};
  std::string opponent{};
  std::string variant{};
  std::string outcome{};  ///< win, draw or loss: for `player`, or without one for player 1.
  std::string ending{};   ///< A reason, or `forfeit` for any of those.
  bool newest_first = false;
  /// Only games up to an earlier response's `latest`, so that a list does not shift during a run.
  RowId through = 0;
  std::int64_t around = 0;  ///< A game whose neighbours in the list are wanted.
  std::int64_t offset = 0;
  std::int64_t limit = 20;
};

/// The stored results, as the page shows them. What is not there throws Refusal.
class ResultViews {
 public:
  /// Only private views hold commands, options and what engines wrote, which may show source code
  /// and local paths.
  /// Make and use it within one Store::as_of_now, since it keeps the players and variants.
  ResultViews(Store& store, TableShelf& tables, bool is_private);

  EventRecord event_named(const std::string& name);
  /// How far an event is; quick enough to ask of every event once a second.
  PageJson progress(const EventRecord& event);
  PageJson standings(const EventRecord& event);
  /// The rating list of these events, or of all if none is named. It includes the players' sweeps.
  PageJson rating_list(const std::vector<std::string>& events, const ReportOptions& options = {});
  /// How many of these games there are of each event, variant, pairing, result and reason.
  PageJson counts(const GameFilter& filter);
  /// Each player's statistics, as in `stats -json`. This reads every move, so it is a separate
  /// request.
  PageJson move_stats(const GameFilter& filter);
  PlayerRecord player_labelled(const std::string& label);
  PageJson player(const PlayerRecord& record) const;
  /// The names of the events that the player has left.
  PageJson withdrawals(RowId player);
  PageJson games(const EventRecord& event, const GameQuery& query);
  /// `rules` is null, and there are no frames, for a game that we cannot draw.
  PageJson replay(const EventRecord& event, std::int64_t number);

 private:
  PageJson summary(const GameRecord& game);
  const std::string& player_label(RowId id) const { return players_.at(id).label; }
  const VariantRecord& variant(RowId id) const { return variants_.at(id); }

  Store& store_;
  TableShelf& tables_;
  bool is_private_;
  std::map<RowId, PlayerRecord> players_;
  std::map<RowId, VariantRecord> variants_;
  std::map<std::string, RowId> player_ids_, variant_ids_;  ///< By label.
};

}  // namespace tiaojia::arena
