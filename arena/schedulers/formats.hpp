#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "arena/schedulers/scheduler.hpp"
#include "protocol/replies.hpp"

namespace tiaojia::arena {

/// All that the rest of the arena knows of a format.
struct EventFormat {
  /// What a run prints at its end, besides the scheduler's summary.
  enum class Report { standings, whole_list, stats, nothing };

  std::string name;  ///< As it is stored, and as -tournament spells it.
  std::string title;
  std::string command = "run";
  /// The format-specific flags that it accepts, out of error, param, playoffs, seeding, seeds,
  /// shard and sprt.
  Words flags{};
  int min_players = 2;
  /// Added to its players' names, to keep them apart from rated players of the same name.
  std::string name_suffix{};
  /// It measures single players, so one that gives no move in its trial is refused.
  bool is_strict = false;
  /// Any player after the leaders is left out if it is missing, has changed, or forfeits.
  bool has_spare_opponents = false;
  /// Players never meet, so a run need not name the earlier ones. A player that has changed joins
  /// beside its earlier version.
  bool retires_players = false;
  bool prefers_book = false;  ///< Whether the default openings come from the built-in book.
  Report report = Report::standings;

  /// The number of players, at the start of the list, that the event cannot run without.
  std::function<int(const Format&)> leaders = [](const Format&) { return 0; };
  /// Checks the spec and returns the number of rounds. The spec holds only the earlier stages.
  std::function<std::int64_t(const EventSpec&, std::optional<std::int64_t> asked)> rounds;
  /// Called after a player's trial, with the options that the player declared.
  std::function<void(PlaySettings&, EngineSettings&,
                     const std::vector<protocol::OptionDeclaration>&, Words& notes)>
      prepare{};
  std::function<std::unique_ptr<Scheduler>(EventRecord&, const History&)> scheduler;

  bool takes(std::string_view flag) const { return std::ranges::count(flags, flag) > 0; }
};

std::vector<EventFormat>& formats();
/// Throws Damaged if there is none of that name.
const EventFormat& format_of(const PlaySettings& play);

/// Whether its results are answers, and not games.
bool is_exam(const PlaySettings& play);

/// For EventFormat::scheduler.
template <typename Kind>
std::unique_ptr<Scheduler> make_scheduler(EventRecord& event, const History& history) {
  if constexpr (std::is_constructible_v<Kind, EventRecord&, const History&>) {
    return std::make_unique<Kind>(event, history);
  } else {
    return std::make_unique<Kind>(event);
  }
}

/// The rounds asked for, or else the event's current rounds, or else the default.
std::int64_t rounds_or(const EventSpec& spec, std::optional<std::int64_t> asked,
                       std::int64_t default_rounds);

}  // namespace tiaojia::arena
