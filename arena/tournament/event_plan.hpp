#pragma once

#include <string>
#include <vector>

#include "arena/match/played_variant.hpp"
#include "arena/settings/run_settings.hpp"
#include "arena/tournament/book.hpp"
#include "arena/tournament/entrant.hpp"
#include "arena/tournament/schedule.hpp"

namespace tiaojia::arena {

class Store;

struct PlannedVariant {
  PlayedVariant played;
  Book book{};  ///< Empty for random openings.
};

/// All that decides an event's games.
struct EventPlan {
  std::uint64_t seed = 0;
  PlaySettings play{};
  std::vector<Entrant> players{};
  std::vector<PlannedVariant> variants{};
  std::vector<Stage> stages{};

  Schedule schedule() const { return {play.format, static_cast<int>(variants.size()), stages}; }
  /// A test that runs until it is decided.
  bool open_ended() const { return play.sprt && stages.back().rounds == max_rounds; }
};

/// What -variant, -variant-file and -openings name, each once.
std::vector<PlannedVariant> plan_variants(RunSettings& settings);

/// For EventRecord::settings. Later releases must go on reading this.
std::string encode_plan(const EventPlan& plan, const SessionSettings& session);
/// These throw for an event that was imported rather than played. Only the first reads books.
EventPlan decode_plan(Store& store, const EventRecord& event);
Schedule stored_schedule(const EventRecord& event);
SessionSettings stored_session(const EventRecord& event);

/// Why `wanted` cannot go on from a stored event, players and rounds aside; empty if it can.
std::string change_in_play(Store& store, const EventRecord& event, const EventPlan& wanted);
/// The stored event's players and stages.
void read_lineup(const EventRecord& event, std::vector<Entrant>& players,
                 std::vector<Stage>& stages);

/// Equal for plans that have the same game under each number, however many rounds they have.
std::string plan_digest(const EventPlan& plan);

}  // namespace tiaojia::arena
