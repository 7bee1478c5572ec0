#pragma once

#include "arena/standings/points.hpp"
#include "arena/tournament/draw.hpp"
#include "arena/tournament/event_plan.hpp"

// An event as its stored games and withdrawals leave it. The plans here need no variants.
namespace tiaojia::arena {

/// By places in the event's list of players.
std::vector<bool> withdrawn_places(const EventRecord& event);

/// The plan's meetings, with the stored results.
Draw draw_of(Store& store, const EventRecord& event, const EventPlan& plan);

/// For placing: reads the database's rating list anew each time. `unavailable` goes by places.
Draw::Chooser placing_chooser(Store& store, const EventRecord& event, const Format& format,
                              std::vector<bool> unavailable);

/// For placing: the labels of those whom that never chooses.
Words unlinked_players(Store& store, const EventRecord& event);

/// For EventRecord::planned_games. It draws nothing.
std::int64_t planned_games(Store& store, const EventRecord& event, const EventPlan& plan);

/// Throws, naming a near match, unless a player of the event has that label.
int place_in_event(Store& store, const EventRecord& event, const std::string& label);

/// The games of a round robin or gauntlet that are between players who have not withdrawn.
std::int64_t games_that_count(const EventRecord& event, const EventPlan& plan,
                              const Shard& shard = {});

/// The standings of any event, an imported one too.
std::vector<PointsRow> points_table(Store& store, const EventRecord& event);

}  // namespace tiaojia::arena
