#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "arena/model/event_settings.hpp"
#include "arena/model/tally.hpp"

namespace tiaojia::arena {

/// All that is shown of a run at one moment.
struct RunSnapshot {
  struct Player {
    std::string label;
    std::string limits;
    std::string command;
    Tally tally{};
    std::int64_t forfeits = 0;
    bool withdrawn = false;
  };

  EventRecord event;
  std::string database;
  PlaySettings play;
  SessionSettings session;
  std::vector<Player> players{};
  std::vector<std::string> variants{};
  std::vector<std::string> definitions{};  ///< Of the variants.
  /// Lines for the plan: referees, and the flags that end a game or the event early.
  std::vector<std::string> rulings{};
  std::int64_t book_positions = 0;
  std::int64_t rounds = 0;
  std::int64_t most_games = 0;  ///< Even an open-ended test has a most.
  std::int64_t share = 0;       ///< The games of this shard or event; 0 if it is open-ended.

  std::int64_t share_done = 0;  ///< Those of them that are stored.
  std::int64_t games = 0;       ///< Stored, of every shard.
  std::int64_t played_now = 0;
  double seconds = 0;
  MatchTotals match{};         ///< If there are two players, from the first one's side.
  std::string tuned_values{};  ///< A table of a tuning's values so far; otherwise empty.

  bool decided() const { return event.sprt && !event.sprt->verdict.empty(); }
  std::optional<ratings::SprtResult> test() const {
    return play.sprt ? std::optional(ratings::sprt(match.counts, *play.sprt)) : std::nullopt;
  }
};

enum class RunEnd { finished, incomplete, interrupted };

struct RunResult {
  RunEnd end;
  std::int64_t distinct_games = 0;
  std::string ratings;    ///< The rating list: as JSON with -json, and otherwise as text.
  std::string standings;  ///< By points, likewise; empty where they mean nothing.
  std::string stats{};    ///< Of the players' moves, likewise; empty after an interruption.
  std::string tuning{};   ///< Its path and result, likewise; empty for any other event.
};

}  // namespace tiaojia::arena
