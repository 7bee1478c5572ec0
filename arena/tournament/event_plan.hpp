#pragma once

#include <string>
#include <vector>

#include "arena/match/engine.hpp"
#include "arena/match/played_variant.hpp"
#include "arena/model/fixture.hpp"
#include "arena/settings/run_settings.hpp"
#include "arena/tournament/book.hpp"
#include "arena/tournament/entrant.hpp"
#include "arena/tournament/schedule.hpp"

namespace tiaojia::arena {

class Store;

struct PlannedVariant {
  PlayedVariant played;
  VariantRecord record;
  std::optional<Entrant> referee{};
  Book book{};  ///< Empty for random openings.
};

PlannedVariant plan_variant(const VariantPtr& rules);
/// Starts the program once. Its files and options make the variant's fingerprint.
PlannedVariant plan_variant(const EngineSettings& referee, const HostMaker& make_host);
/// Lines that name a referee and say what it leaves unchecked; none for our own rules.
Words referee_remarks(const PlannedVariant& variant);

/// All that decides an event's games.
struct EventPlan {
  std::uint64_t seed = 0;
  PlaySettings play{};
  std::vector<Entrant> players{};
  std::vector<PlannedVariant> variants{};
  std::vector<Stage> stages{};
  std::vector<Meeting> meetings{};  ///< Of a drawn format.

  Schedule schedule() const { return {play.format, static_cast<int>(variants.size()), stages}; }
  /// Of each player; the lowest is the best.
  std::vector<int> seeds() const {
    std::vector<int> all(players.size());
    for (int place = 0; place < std::ssize(all); ++place)
      all[place] = players[place].seed.value_or(place);
    return all;
  }
  /// A test that runs until it is decided.
  bool open_ended() const { return play.sprt && stages.back().rounds == max_rounds; }
};

/// What -variant, -variant-file, -referee and -openings name, each once.
std::vector<PlannedVariant> plan_variants(RunSettings& settings, const HostMaker& make_host = {});

/// Its last step, for variants that come from elsewhere.
void read_books(std::vector<PlannedVariant>& planned, RunSettings& settings);

/// For EventRecord::settings. Later releases must go on reading this.
std::string encode_plan(const EventPlan& plan, const SessionSettings& session);
/// These throw for an event that was imported rather than played. Only the first reads books and
/// starts referees; the second has no variants.
EventPlan decode_plan(Store& store, const EventRecord& event, const HostMaker& make_host);
EventPlan stored_outline(const EventRecord& event);

SessionSettings stored_session(const EventRecord& event);

/// Whether it has meetings; false for an imported event.
bool is_drawn(const EventRecord& event);

/// Why `wanted` cannot go on from a stored event, players and rounds aside; empty if it can.
std::string change_in_play(Store& store, const EventRecord& event, const EventPlan& wanted);
/// Equal for plans that have the same game under each number, however many rounds they have.
std::string plan_digest(const EventPlan& plan);

}  // namespace tiaojia::arena
