#include "arena/transfer/merge.hpp"

#include <SQLiteCpp/SQLiteCpp.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <limits>
#include <map>
#include <set>
#include <stdexcept>

#include "arena/base/unicode.hpp"
#include "arena/transfer/foreign_events.hpp"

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

/// Whether `one` has progressed further: by pairings, then players, then rounds, then being
/// complete.
bool is_further(const EventRecord& one, const EventRecord& other) {
  const auto progress = [](const EventRecord& event) {
    return std::tuple(event.pairings.size(), event.players.size(), event.rounds(), !event.may_grow);
  };
  return !one.is_imported() && (other.is_imported() || progress(one) > progress(other));
}

template <typename Record>
std::vector<RowId> ids_of(const std::vector<Record>& records) {
  std::vector<RowId> ids(records.size());
  std::ranges::transform(records, ids.begin(), &Record::id);
  return ids;
}

template <typename Record>
void add_missing(std::vector<Record>& ours, const std::vector<Record>& theirs) {
  for (const Record& record : theirs) {
    if (std::ranges::count(ours, record.id, &Record::id) == 0) ours.push_back(record);
  }
}

bool have_same_withdrawals(const EventRecord& one, const EventRecord& other) {
  return std::ranges::all_of(one.players, [&](const Participant& player) {
    return std::ranges::count(other.players, player.id, &Participant::id) == 0 ||
           player.withdrawn == other.has_withdrawn(player.id);
  });
}

/// An event may have been extended or edited in either database. `lead` is positive if their copy
/// was edited later, and negative if ours was.
EventRecord joined_events(const EventRecord& ours, const EventRecord& theirs, std::int64_t lead) {
  const bool takes_theirs = is_further(theirs, ours) || (lead > 0 && !is_further(ours, theirs));
  EventRecord joined = takes_theirs ? theirs : ours;
  const EventRecord& other = takes_theirs ? ours : theirs;
  joined.id = ours.id;
  joined.name = ours.name;
  joined.created = std::min(ours.created, theirs.created);
  joined.shards.insert(joined.shards.end(), other.shards.begin(), other.shards.end());
  if (joined.is_imported()) {
    add_missing(joined.players, other.players);
    add_missing(joined.variants, other.variants);
  }
  if (lead == 0 || (lead > 0) == takes_theirs || have_same_withdrawals(joined, other))
    return joined;
  // The copy with more progress does not have the later edit. Apply the edit, and let the next run
  // recount the planned games.
  for (Participant& player : joined.players)
    player.withdrawn = player.replaced || other.has_withdrawn(player.id);
  joined.may_grow = true;
  return joined;
}

/// The target's row ids, by the source's.
using RowMap = std::map<RowId, RowId>;

class DatabaseMerger {
 public:
  DatabaseMerger(Store& target, Store& source)
      : target_(target), source_(source), intake_(target) {}

  IntakeSummary merge() {
    for (const auto& [id, player] : source_.players()) players_[id] = take_player(player);
    for (const auto& [id, rules] : source_.variants()) variants_[id] = intake_.add_variant(rules);
    take_joins("player", players_);
    take_joins("variant", variants_);
    for (const EventRecord& event : source_.events()) events_[event.id] = take_event(event);
    source_.read_games({.with_withdrawn = true}, [&](GameRecord game) {
      game.event = events_.at(game.event);
      game.variant = variants_.at(game.variant);
      game.p1 = players_.at(game.p1);
      game.p2 = players_.at(game.p2);
      intake_.add_game(game);
    });
    for (const EventRecord& event : source_.events()) take_answers(event);
    settle_foreign_events(target_, intake_, std::move(foreign_events_));
    return intake_.summary();
  }

 private:
  RowId take_player(const PlayerRecord& player) {
    const RowId id = intake_.add_player(player);
    const std::int64_t edited = source_.edit_time("player", player.id);
    if (edited <= target_.edit_time("player", id)) return id;
    if (target_.players().at(id).label != player.label)
      target_.relabel_player(id, target_.unused_player_label(player.label));
    target_.note_edit("player", id, edited);
    return id;
  }

  /// An answer decides the next questions, so two copies that differ cannot be mixed.
  void take_answers(const EventRecord& event) {
    const RowId id = events_.at(event.id);
    std::map<std::int64_t, std::pair<RowId, std::string>> ours;
    target_.read_answers(id, [&](const AnswerRecord& answer) {
      ours[answer.number] = {answer.player, answer.move};
    });
    source_.read_answers(event.id, [&](AnswerRecord answer) {
      answer.player = players_.at(answer.player);
      answer.variant = variants_.at(answer.variant);
      if (!target_.add_answer(id, answer) &&
          ours[answer.number] != std::pair(answer.player, answer.move))
        throw std::runtime_error(
            fmt::format("the two copies of the exam '{}' went on with different players or answers",
                        printable(event.name)));
    });
  }

  void take_joins(const char* kind, const RowMap& ids) {
    for (const auto& [id, link] : source_.joins(kind).links) {
      if (ids.contains(id)) target_.set_join(kind, ids.at(id), {ids.at(link.target), link.time});
    }
  }

  RowId take_event(EventRecord event) {
    for (Participant& player : event.players) {
      player.id = players_.at(player.id);
      const std::string& copy = player.engine.copy;
      if (source_.has_copy(copy) && !target_.has_copy(copy))
        target_.add_copy(copy, source_.copy(copy));
    }
    for (EventVariant& variant : event.variants) {
      variant.id = variants_.at(variant.id);
      if (const std::string lines = source_.book(variant.book.digest); !lines.empty())
        target_.add_book(variant.book.digest, lines);
    }
    const std::int64_t edited = source_.edit_time("event", event.id);
    if (const auto known = target_.event_with_uid(event.uid)) {
      const std::int64_t lead = edited - target_.edit_time("event", known->id);
      EventRecord joined = joined_events(*known, event, lead);
      if (lead > 0 && !target_.event_named(event.name)) joined.name = event.name;
      if (lead > 0) target_.note_edit("event", known->id, edited);
      if (!have_same_withdrawals(*known, event)) {
        intake_.remark(fmt::format(
            "The two copies of '{}' have different withdrawals; those {} stand.",
            printable(joined.name),
            have_same_withdrawals(*known, joined) ? "that were here" : "of the later copy"));
      }
      target_.save_event(joined);
      return known->id;
    }
    if (const auto namesake = target_.event_named(event.name); namesake && is_partial(event)) {
      throw std::runtime_error(fmt::format(
          "it holds {}, a different event from the one of that name that came before it ({}). To "
          "keep both, merge each one's shards into a database of its own, and then merge those",
          shards_text(event), difference_between(*namesake, event)));
    }
    const RowId id = event.foreign_name ? take_foreign_event(event) : intake_.add_event(event);
    if (edited > 0) target_.note_edit("event", id, edited);
    return id;
  }

  /// Both databases may have imported the same file, at different lengths.
  RowId take_foreign_event(EventRecord event) {
    EventRecord makeshift = event;
    makeshift.uid = makeshift.name = "being merged: " + event.uid;
    event.id = intake_.add_event(makeshift);
    return foreign_events_.emplace_back(std::move(event)).id;
  }

  static std::string difference_between(const EventRecord& a, const EventRecord& b) {
    if (a.shards.empty()) return "which was not run in shards";
    if (ids_of(a.players) != ids_of(b.players))
      return "their players differ, in program, options or limits";
    if (ids_of(a.variants) != ids_of(b.variants)) return "their variants differ";
    if (a.seed != b.seed) return fmt::format("their seeds are {} and {}", a.seed, b.seed);
    return "their openings or other settings differ";
  }

  Store& target_;
  Store& source_;
  Intake intake_;
  RowMap players_;
  RowMap variants_;
  RowMap events_;
  std::vector<EventRecord> foreign_events_;
};

/// If two incomplete events have shards that would fit together, a wrong file was probably given.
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
