#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "arena/model/event.hpp"
#include "arena/store/connection.hpp"

namespace SQLite {
class Statement;
}  // namespace SQLite

namespace tiaojia::arena {

/// An empty list allows all.
struct GameFilter {
  std::vector<RowId> events{};
  std::vector<RowId> variants{};
  bool with_withdrawn = false;  ///< Also the games of players who were withdrawn from their event.
  RowId after = 0;              ///< Only games stored later than the one with this id.
  RowId player = 0;             ///< Only the games of the one with this id.
};

/// Which players, or which variants, the user has declared the same.
struct Joins {
  struct Link {
    RowId target = 0;
    std::int64_t time = 0;
  };
  std::map<RowId, Link> links{};

  /// The id that `id` counts as, which may be itself.
  RowId operator()(RowId id) const;
};

/// One connection to a results database, for one thread at a time. Deleting rows by hand can leave
/// orphans. Those are skipped with a warning, and the deleted ids are never reused.
class Store {
 public:
  /// `existing` opens read-only, and needs only read permission.
  enum class Mode { create, existing };

  Store(std::filesystem::path path, Mode mode);
  ~Store();
  Store(const Store&) = delete;
  Store& operator=(const Store&) = delete;

  const std::filesystem::path& path() const { return path_; }

  /// Runs `work` in a transaction, and rolls back if it throws. A nested call joins the outer one.
  void transaction(const std::function<void()>& work);
  /// Call it often between transactions, so that a copy of the database file misses only about the
  /// last second. It is very cheap when no checkpoint is due.
  void checkpoint_if_due();

  /// Returns the stored record, which is added if it is new. The given id and label are ignored.
  PlayerRecord add_player(PlayerRecord player);
  VariantRecord add_variant(VariantRecord variant);
  std::map<RowId, PlayerRecord> players();
  std::map<RowId, VariantRecord> variants();
  /// These throw if there is no such row.
  PlayerRecord player(RowId id);
  VariantRecord variant(RowId id);

  /// Throws, naming a near match, if no player has the label.
  PlayerRecord require_player(const std::string& label);
  std::string unused_player_label(const std::string& name) {
    return unused_label("players", "label", name);
  }
  /// Throws if the new label is taken. The player's name, and so its identity, stays.
  void relabel_player(RowId player, const std::string& label);
  /// On this connection, these players count as withdrawn and their games are skipped.
  void exclude_players(const std::vector<std::string>& labels);
  /// On this connection, every version of these players is anonymous. Their games stay.
  void hide_players(const std::vector<std::string>& labels);
  bool is_hidden(RowId player) const { return aliases_.contains(player); }
  /// Warns of other versions of the excluded players, which the user may have meant to exclude too.
  void warn_of_namesakes(const std::vector<RowId>& excluded);

  /// Also deletes the event's games, and the players and variants that no other event uses.
  void delete_event(RowId event);
  /// Adds the event and sets its id if that is 0, and otherwise rewrites it.
  void save_event(EventRecord& event);
  /// Only its pairings, `planned_games` and `may_grow`.
  void save_progress(const EventRecord& event);
  std::vector<EventRecord> events();  ///< Oldest first.
  std::optional<EventRecord> event_named(const std::string& name);
  std::optional<EventRecord> event_with_uid(const std::string& uid);
  /// Throws, naming a near match, if there is no such event.
  EventRecord require_event(const std::string& name);
  /// The name itself if no event has it, or else `name#2`, `name#3`, ...
  std::string unused_event_name(const std::string& name);

  void add_book(const std::string& digest, const std::string& lines);
  /// Empty if it is not stored.
  std::string book(const std::string& digest);

  /// A submission's copy, as an archive.
  void add_copy(const std::string& digest, const std::string& archive);
  bool has_copy(const std::string& digest);
  /// Empty if it is not stored.
  std::string copy(const std::string& digest);

  /// The kind is "player" or "variant".
  Joins joins(const char* kind);
  /// Does nothing if the stored link is later.
  void set_join(const char* kind, RowId id, Joins::Link link);

  /// When a user last edited an "event" or a "player", so that a merge keeps the later edit.
  std::int64_t edit_time(const char* kind, RowId id);
  void note_edit(const char* kind, RowId id, std::optional<std::int64_t> time = {});

  /// False, with nothing changed, if the event already has an answer of that number.
  bool add_answer(RowId event, const AnswerRecord& answer);
  /// By number.
  void read_answers(RowId event, const std::function<void(const AnswerRecord&)>& visit);

  /// False, with nothing changed, if the event already has a game of that number.
  bool add_game(const GameRecord& game);
  /// Runs `work` on one snapshot of the database, even if a running event writes meanwhile.
  void as_of_now(const std::function<void()>& work);
  /// Its games or answers, without those of withdrawn players.
  std::int64_t count_results(RowId event);
  std::optional<GameRecord> game(RowId event, std::int64_t number);
  /// Reads no move text. The order is by number when the filter names one event, and otherwise
  /// not defined.
  void scan_games(const GameFilter& filter, const std::function<void(const GameSummary&)>& visit);
  /// Whole games, by event and number.
  void read_games(const GameFilter& filter, const std::function<void(const GameRecord&)>& visit);

  /// For the other files of this folder.
  SQLite::Database& sql() { return connection_->sql(); }
  /// A statement that is prepared once and comes back reset. Step a query to its end, or the
  /// connection goes on reading an old snapshot.
  SQLite::Statement& prepared(const std::string& text);
  const std::vector<RowId>& excluded_players() const { return excluded_; }
  /// Names the database in SQLite's errors.
  void reading(const std::function<void()>& work);
  /// "Warning: PATH: `damage`".
  void warn_of(const std::string& damage) const;

 private:
  [[noreturn]] void fail(std::string_view action, const std::exception& error) const;
  PlayerRecord as_shown(PlayerRecord player) const;
  /// An id above all ids in the table, and above the largest id that `references` selects.
  RowId unused_id(const std::string& table, const char* references);
  std::string unused_label(const std::string& table, const std::string& column,
                           const std::string& name);

  std::filesystem::path path_;
  std::unique_ptr<Connection> connection_;
  std::map<std::string, RowId> largest_references_;
  std::vector<RowId> excluded_;
  std::map<RowId, std::string> aliases_;
  std::map<std::string, std::unique_ptr<SQLite::Statement>> statements_;
};

}  // namespace tiaojia::arena
