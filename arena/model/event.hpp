#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "arena/model/engine_settings.hpp"
#include "arena/model/event_settings.hpp"
#include "arena/model/records.hpp"

namespace tiaojia::arena {

/// A player of one event. In an imported event it has only its id, label and `withdrawn`.
struct Participant {
  RowId id = 0;
  std::string label{};
  EngineSettings engine{};
  /// Digests of the player's files when it entered. The keys are "program", "arg.N", "option.NAME",
  /// "files", and "read.PATH" for any other file that it read in its trial.
  std::map<std::string, std::string> digests{};
  bool has_data_digests = true;  ///< Release 1 stored digests only of the program and arguments.
  bool is_watched = false;       ///< Whether the files that it read in its trial are known.
  Words libraries{};  ///< The system libraries that it loaded. They are not part of its identity.
  int seed = 0;       ///< The lowest is the best. A successor takes its predecessor's.
  bool withdrawn = false;
  bool replaced = false;        ///< Replaced by a resubmission, and therefore withdrawn.
  bool retired = false;         ///< The latest run did not name it. Its results stand.
  bool absent = false;          ///< It cannot play in this run.
  bool moved_in_trial = false;  ///< Whether it gave a move in every variant in this run's trial.
  RowId predecessor = 0;        ///< The player that it replaces. Set only when it enters.

  bool can_play() const { return !withdrawn && !absent; }
  void take_files_of(const Participant& tried) {
    engine = tried.engine;
    digests = tried.digests;
    has_data_digests = tried.has_data_digests;
    is_watched = tried.is_watched;
    libraries = tried.libraries;
    moved_in_trial = tried.moved_in_trial;
  }
  /// The label without a version suffix such as "#2".
  std::string entrant() const {
    const std::size_t mark = label.find_last_not_of("0123456789");
    const bool is_numbered = label != engine.name && mark < label.size() - 1 && label[mark] == '#';
    return is_numbered ? label.substr(0, mark) : label;
  }
};

/// A submission that was not taken. Only its author should see the reason.
struct Rejection {
  std::string name{};
  std::string time{};  ///< See utc_now().
  std::string reason{};
};

/// The positions that a variant's jobs start from: a book, or an exam's suite.
struct BookSpec {
  std::string digest{};  ///< Of its lines; empty for random openings.
  std::int64_t size = 0;
  /// True if the lines are checked positions, false if they are as the user wrote them.
  bool checked = true;
  std::string suite{};  ///< An exam's version, or the seed that it was drawn from.
};

struct EventVariant : VariantRecord {
  std::optional<Participant> referee{};
  BookSpec book{};
};

/// The size of an event at its start, or after one extension.
struct Stage {
  int players = 0;
  std::int64_t rounds = 0;

  bool operator==(const Stage&) const = default;
};

/// All that decides an event's games, and how it was last run. An imported event has no stages.
struct EventSpec : PlaySettings {
  static constexpr int version = 1;

  std::uint64_t seed = 0;
  std::vector<Participant> players{};
  std::vector<EventVariant> variants{};
  std::vector<Stage> stages{};
  SessionSettings session{};
  std::vector<Rejection> rejections{};

  bool is_imported() const { return stages.empty(); }
  std::int64_t rounds() const { return stages.back().rounds; }
  /// A test that runs until it is decided.
  bool is_open_ended() const { return sprt && rounds() == max_rounds; }
  bool has_withdrawn(RowId player) const {
    return std::ranges::any_of(players,
                               [&](auto& one) { return one.id == player && one.withdrawn; });
  }
};

/// Two players' games in one round of an event that is paired by results: -games in each variant.
struct Match {
  static constexpr int bye = -1;

  int round = 0;  ///< From 0.
  int board = 0;  ///< Its index in the round.
  int leg = 0;    ///< From 1 for a play-off.
  int first = 0;  ///< The index of the player who moves first in the first game.
  int second = bye;
  bool superseded = false;  ///< Its missing games will never be played.

  bool operator==(const Match&) const = default;
};

/// An event as the database holds it.
struct EventRecord : EventSpec {
  RowId id = 0;
  /// The event's identity in every database, shared by its shards.
  std::string uid{};
  std::string name{};  ///< Unique within a database, so a merge may change it.
  /// The event's name in another program's file, possibly empty. It helps to recognise a later
  /// copy.
  std::optional<std::string> foreign_name{};
  std::string created{};           ///< See utc_now().
  std::int64_t planned_games = 0;  ///< 0 when there is no cap, or it is not known.
  bool may_grow = false;           ///< Results may still call for more games than are planned.
  std::vector<Shard> shards{};     ///< Those that were run in, or merged into, this database.
  /// Stored pairings stay fixed, whatever is edited later.
  std::vector<Match> pairings{};
};

/// A player that asks to enter an event.
struct Candidate : Participant {
  std::string failure{};  ///< Why it cannot play, once it has been tried.
  RowId replaces = 0;     ///< The player whose resubmission it is.
};

/// What a command asks for: a new event, or more of a stored one.
struct EventRequest {
  std::string name{};  ///< Empty for a new event that is named after the time.
  EventSpec spec{};    ///< Without seed, players and stages.
  /// A candidate that comes with digests must still have the same files.
  std::vector<Candidate> candidates{};
  std::optional<std::uint64_t> seed{};
  std::optional<std::int64_t> rounds{};
  bool must_replace = false;  ///< The run is for the last candidate, which is a resubmission.
  bool unconfined = false;    ///< The user has turned the sandbox off.
  bool seed_by_rating = false;
  bool chose_openings = true;
  std::string encoding{};  ///< Of books.
  /// Book lines that are already loaded, by digest. An entry with an empty digest means that a
  /// variant without a book must not get one.
  std::map<std::string, std::string> books{};
  std::vector<std::string> notes{};
};

}  // namespace tiaojia::arena
