#include "arena/transfer/merge.hpp"

#include <SQLiteCpp/SQLiteCpp.h>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <limits>
#include <map>
#include <set>
#include <stdexcept>

#include "arena/base/unicode.hpp"

namespace tiaojia::arena {
namespace {

/// Whether the record holds some shards of its event, and not all.
bool is_partial(const EventRecord& event) {
  return !event.shards.empty() && std::ranges::none_of(event.shards, [&](const Shard& shard) {
    return std::ranges::count(event.shards, shard.count, &Shard::count) == shard.count;
  });
}

std::string shards_text(const EventRecord& event) {
  std::vector<std::string> shards;
  shards.reserve(event.shards.size());
  for (const auto [index, count] : event.shards)
    shards.push_back(fmt::format("{}/{}", index, count));
  return fmt::format("shard {} of '{}'", fmt::join(shards, ", "), printable(event.name));
}

/// A plan grows by stages, players and drawn meetings, whose lists are all in the settings.
bool is_further(const EventRecord& one, const EventRecord& other) {
  if (one.settings.empty() || other.settings.empty()) return false;
  const bool same_players = std::ranges::is_permutation(one.withdrawn, other.withdrawn);
  const auto progress = [&](const EventRecord& event) {
    const auto json = nlohmann::json::parse(event.settings, nullptr, false);
    const std::size_t meetings = json.contains("draw") ? json["draw"].size() : 0;
    const std::int64_t rounds = json.contains("stages") && json["stages"].is_array() &&
                                        !json["stages"].empty() && json["stages"].back().size() == 2
                                    ? json["stages"].back()[1].get<std::int64_t>()
                                    : 0;
    const auto games =
        event.planned_games == 0 ? std::numeric_limits<std::int64_t>::max() : event.planned_games;
    return std::tuple(meetings, event.players.size(), rounds, same_players ? games : 0);
  };
  return progress(one) > progress(other);
}

/// An event may have been extended, or decided, in either database.
void join_events(EventRecord& ours, const EventRecord& theirs) {
  const bool longer = is_further(theirs, ours);
  if (!theirs.settings.empty() && (ours.settings.empty() || longer)) {
    ours.created = std::min(ours.created, theirs.created);
    ours.seed = theirs.seed;
    ours.settings = theirs.settings;
    ours.planned_games = theirs.planned_games;
    ours.players = theirs.players;
    ours.withdrawn = theirs.withdrawn;
    ours.variants = theirs.variants;
  } else if (ours.settings.empty()) {
    for (const auto list : {&EventRecord::players, &EventRecord::variants}) {
      for (const RowId id : theirs.*list) {
        if (std::ranges::count(ours.*list, id) == 0) (ours.*list).push_back(id);
      }
    }
  }
  ours.shards.insert(ours.shards.end(), theirs.shards.begin(), theirs.shards.end());
  if (theirs.sprt && (!ours.sprt || ours.sprt->verdict.empty())) ours.sprt = theirs.sprt;
}

/// The target's row ids, by the source's.
using RowMap = std::map<RowId, RowId>;

class DatabaseMerger {
 public:
  DatabaseMerger(Store& target, Store& source)
      : target_(target), source_(source), intake_(target) {}

  IntakeSummary merge() {
    for (const auto& [id, player] : source_.players()) players_[id] = intake_.add_player(player);
    for (const auto& [id, rules] : source_.variants()) variants_[id] = intake_.add_variant(rules);
    for (const EventRecord& event : source_.events()) events_[event.id] = take_event(event);
    source_.read_games({.with_withdrawn = true}, [&](GameRecord game) {
      game.event = events_.at(game.event);
      game.variant = variants_.at(game.variant);
      game.p1 = players_.at(game.p1);
      game.p2 = players_.at(game.p2);
      intake_.add_game(game);
    });
    return intake_.summary();
  }

 private:
  RowId take_event(EventRecord event) {
    for (RowId& player : event.players) player = players_.at(player);
    for (RowId& player : event.withdrawn) player = players_.at(player);
    for (RowId& variant : event.variants) variant = variants_.at(variant);
    if (auto known = target_.event_with_uid(event.uid)) {
      const std::vector<RowId> withdrawn = known->withdrawn;
      join_events(*known, event);
      if (!std::ranges::is_permutation(withdrawn, event.withdrawn)) {
        intake_.remark(fmt::format(
            "The two copies of '{}' have different withdrawals; those {} stand.",
            printable(known->name),
            known->withdrawn == withdrawn ? "that were here" : "of the copy that is further on"));
      }
      target_.save_event(*known);
      return known->id;
    }
    if (const auto namesake = target_.event_named(event.name); namesake && is_partial(event)) {
      throw std::runtime_error(fmt::format(
          "it holds {}, a different event from the one of that name that came before it ({}). To "
          "keep both, merge each one's shards into a database of its own, and then merge those",
          shards_text(event), difference_between(*namesake, event)));
    }
    intake_.add_event(event);
    return event.id;
  }

  static std::string difference_between(const EventRecord& a, const EventRecord& b) {
    if (a.shards.empty()) return "which was not run in shards";
    if (a.players != b.players) return "their players differ, in program, options or limits";
    if (a.variants != b.variants) return "their variants differ";
    if (a.seed != b.seed) return fmt::format("their seeds are {} and {}", a.seed, b.seed);
    return "their openings or other settings differ";
  }

  Store& target_;
  Store& source_;
  Intake intake_;
  RowMap players_;
  RowMap variants_;
  RowMap events_;
};

/// Two events whose shards would fit together, and leave each with gaps, point to a wrong file.
void refuse_stray_shards(Store& target, const std::set<std::string>& merged_uids) {
  std::vector<EventRecord> partial = target.events();
  std::erase_if(partial, [&](const EventRecord& event) {
    return !is_partial(event) || !merged_uids.contains(event.uid);
  });
  for (auto one = partial.begin(); one != partial.end(); ++one) {
    for (auto other = partial.begin(); other != one; ++other) {
      if (one->shards[0].count != other->shards[0].count ||
          std::ranges::find_first_of(one->shards, other->shards) != one->shards.end()) {
        continue;
      }
      throw std::runtime_error(
          fmt::format("{} belongs to a different event than {}; nothing was merged. To keep both, "
                      "merge them in separate commands",
                      shards_text(*one), shards_text(*other)));
    }
  }
}

}  // namespace

std::vector<IntakeSummary> merge_databases(Store& target,
                                           const std::vector<std::filesystem::path>& sources) {
  std::vector<IntakeSummary> summaries;
  target.transaction([&] {
    std::set<std::string> uids;
    for (const std::filesystem::path& path : sources) {
      Store source(path, Store::Mode::existing);
      try {
        // One snapshot, since an event may be running in the source.
        source.prepared("BEGIN").exec();
        for (const EventRecord& event : source.events()) uids.insert(event.uid);
        summaries.push_back(DatabaseMerger(target, source).merge());
      } catch (const std::runtime_error& error) {
        throw std::runtime_error(fmt::format("cannot merge {} into {}: {}", path.string(),
                                             target.path().string(), error.what()));
      }
    }
    refuse_stray_shards(target, uids);
  });
  return summaries;
}

}  // namespace tiaojia::arena
