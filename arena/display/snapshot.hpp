#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "arena/model/event.hpp"
#include "arena/model/host_stats.hpp"
#include "arena/model/tally.hpp"

namespace tiaojia::arena {

/// All that is shown of a run at one moment.
struct RunSnapshot {
  struct Player {
    Tally tally{};
    std::int64_t forfeits = 0;
  };

  const EventRecord& event;
  std::string database;
  std::string title;  ///< Of the format.
  bool asks_questions = false;
  bool lacks_random_openings = false;  ///< True if no referee lists its legal moves.
  Words referees{};                    ///< Lines for the plan.
  std::string size{};                  ///< For the plan: "3 rounds, 24 games".
  std::string progress{};  ///< A table that the format shows in place of the standings, if any.
  std::vector<Player> players{};
  std::int64_t share = 0;  ///< The games of this shard or event; 0 if it is open-ended.

  std::int64_t share_done = 0;  ///< How many games of `share` are stored.
  std::int64_t games = 0;       ///< The stored games of all shards.
  std::int64_t played_now = 0;
  HostTable hosts{};  ///< With the games of this run alone; empty without workers.
  double seconds = 0;
  MatchTotals match{};  ///< For two players, from the first player's side.

  /// Whether a test has ended, with a verdict or stuck.
  bool decided() const { return match.verdict.is_final(); }
  std::optional<ratings::SprtResult> test() const {
    return event.sprt ? std::optional(ratings::sprt(match.evidence, *event.sprt)) : std::nullopt;
  }
};

enum class RunEnd { finished, incomplete, interrupted };

struct RunResult {
  RunEnd end;
  std::int64_t distinct_games = 0;
  std::string ratings{};  ///< The rating list: as JSON with -json, and otherwise as text.
  /// The standings by points, in the same form; empty if they do not apply.
  std::string standings{};
  std::string stats{};    ///< Move statistics, in the same form; empty after an interruption.
  std::string summary{};  ///< The format's own summary, in the same form.
};

}  // namespace tiaojia::arena
