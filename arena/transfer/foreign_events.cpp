#include "arena/transfer/foreign_events.hpp"

#include <SQLiteCpp/SQLiteCpp.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <stdexcept>
#include <unordered_set>

#include "arena/base/unicode.hpp"
#include "arena/formats/event_copies.hpp"
#include "arena/formats/foreign_words.hpp"

namespace tiaojia::arena {
namespace {

class EventSettler {
 public:
  /// The stored events are those with ids below `first_fresh`.
  EventSettler(Store& store, Intake& intake, RowId first_fresh)
      : store_(store), intake_(intake), variants_(store.variants()) {
    for (const auto& [id, player] : store.players()) names_[id] = normalized_name(player.name);
    std::vector<EventRecord> events = store.events();
    std::erase_if(events, [](const EventRecord& event) { return !event.is_imported(); });
    if (events.front().id >= first_fresh) return;
    // Whole games take long to read, so only events that may share a game are read. Newest first.
    std::unordered_set<std::uint64_t> fresh_lines;
    for (auto event = events.rbegin(); event != events.rend(); ++event) {
      bool shares_a_line = false;
      store.scan_games({.events = {event->id}, .with_withdrawn = true},
                       [&](const GameSummary& game) {
                         if (event->id >= first_fresh) fresh_lines.insert(game.line);
                         shares_a_line = shares_a_line || fresh_lines.contains(game.line);
                       });
      if (event->id >= first_fresh || !shares_a_line) continue;
      earlier_.add(contents_of(*event));
      records_.push_back(*event);
    }
  }

  void settle(EventRecord& event) {
    const auto same_file = store_.event_with_uid(event.uid);
    if (records_.empty() && !same_file) return intake_.name_event(event);
    const EventContents contents = contents_of(event);
    if (same_file) {
      // The same file can give fewer games or other names under an earlier release or another
      // -encoding.
      const std::size_t size = contents_of(*same_file).games.size();
      const bool is_better = size < contents.games.size() ||
                             (size == contents.games.size() &&
                              !std::ranges::is_permutation(same_file->players, event.players, {},
                                                           &Participant::id, &Participant::id));
      return join(*same_file, event, std::min(size, contents.games.size()), is_better);
    }
    const auto copy = earlier_.copy_of(contents);
    if (!copy) return intake_.name_event(event);
    const EventRecord& stored = records_[copy->index];
    if (copy->kinship == EarlierEvents::Kinship::edited) {
      throw std::runtime_error(
          fmt::format("'{0}' has most of the games of the stored event '{1}', but changes or omits "
                      "some. If it is a corrected copy, delete the event '{1}' and import again. "
                      "If not, give its games another date",
                      printable(event.name), printable(stored.name)));
    }
    intake_.remark(
        fmt::format("It is taken for a copy of the event '{}'. To keep two such events apart, name "
                    "or date them.",
                    printable(stored.name)));
    join(stored, event, std::min(earlier_.at(copy->index).games.size(), contents.games.size()),
         copy->kinship == EarlierEvents::Kinship::grown);
    earlier_.retire(copy->index);
  }

  /// This also takes out the players that no event has any longer, which needs a scan of all games.
  void delete_spent_events() {
    if (spent_.empty()) return;
    store_.sql().exec(fmt::format("DELETE FROM events WHERE id IN ({})", fmt::join(spent_, ",")));
    store_.delete_event(spent_.front());
  }

 private:
  EventContents contents_of(const EventRecord& event) {
    const bool is_named_after_file = event.foreign_name && event.foreign_name->empty();
    EventContents contents{
        is_named_after_file ? event.name : event.foreign_name.value_or(event.name),
        is_named_after_file};
    store_.read_games({.events = {event.id}, .with_withdrawn = true}, [&](const GameRecord& game) {
      if (is_bye(names_[game.p1]) || is_bye(names_[game.p2])) return;
      const auto date = std::ranges::find(game.tags, "Date", &NamedValues::value_type::first);
      contents.add({game.number, variants_[game.variant].name, names_[game.p1], names_[game.p2],
                    game.result, game.round, game.line,
                    date == game.tags.end() ? game.started : date->second});
    });
    return contents;
  }

  /// Keeps the stored event. If `takes_fresh_games`, the fresh event's games replace its own.
  void join(EventRecord stored, const EventRecord& fresh, std::size_t known,
            bool takes_fresh_games) {
    intake_.count_as_known(static_cast<std::int64_t>(known));
    spent_.push_back(fresh.id);
    if (!takes_fresh_games) return;
    store_.sql().exec(fmt::format(
        "DELETE FROM games WHERE event = {0}; UPDATE games SET event = {0} WHERE event = {1}",
        stored.id, fresh.id));
    std::vector<Participant> players = fresh.players;
    for (Participant& player : players) player.withdrawn = stored.has_withdrawn(player.id);
    stored.players = std::move(players);
    stored.variants = fresh.variants;
    store_.save_event(stored);
  }

  Store& store_;
  Intake& intake_;
  std::map<RowId, VariantRecord> variants_;
  std::map<RowId, std::string> names_;
  EarlierEvents earlier_;
  std::vector<EventRecord> records_;  ///< Those of `earlier_`.
  std::vector<RowId> spent_;
};

}  // namespace

void settle_foreign_events(Store& store, Intake& intake, std::vector<EventRecord> events) {
  if (events.empty()) return;
  std::ranges::sort(events, {}, &EventRecord::id);
  EventSettler settler(store, intake, events.front().id);
  for (EventRecord& event : events) settler.settle(event);
  settler.delete_spent_events();
}

}  // namespace tiaojia::arena
