#include "arena/web/result_views.hpp"

#include <fmt/format.h>

#include "arena/base/unicode.hpp"
#include "arena/base/words.hpp"
#include "arena/model/stored_rules.hpp"
#include "arena/standings/rating_report.hpp"
#include "arena/standings/sprt_path.hpp"
#include "arena/tournament/contest.hpp"
#include "arena/tournament/event_status.hpp"
#include "arena/web/game_view.hpp"
#include "engine/rules/error.hpp"

namespace tiaojia::arena {
namespace {

constexpr std::size_t most_crosstable_players = 40;

/// 0 for an empty label, and an id that no row has for an unknown one.
template <typename Record>
RowId id_labelled(const std::map<RowId, Record>& records, const std::string& label) {
  for (const auto& [id, record] : records) {
    if (record.label == label) return id;
  }
  return label.empty() ? 0 : -1;
}

std::optional<int> half_points_of(const std::string& outcome) {
  if (outcome.empty()) return {};
  if (outcome == "loss") return 0;
  if (outcome == "draw") return 1;
  if (outcome == "win") return 2;
  throw Refusal(Refusal::bad, "outcome must be win, draw or loss");
}

PageJson sprt_view(Store& store, const EventRecord& event) {
  const SprtRecord& test = *event.sprt;
  const auto [totals, result, points] = sprt_path(store, event);
  return {{"elo0", test.elo0},           {"elo1", test.elo1},
          {"model", test.model},         {"lower", result.lower_bound},
          {"upper", result.upper_bound}, {"verdict", test.verdict},
          {"counts", totals.counts},     {"path", points}};
}

}  // namespace

EventRecord ResultViews::event_named(const std::string& name) {
  if (auto event = store_.event_named(name)) return std::move(*event);
  throw Refusal(Refusal::missing, fmt::format("there is no event named '{}'", printable(name, 80)));
}

// A running event may add players and variants at any time, so a miss reads them again.
const std::string& ResultViews::player_label(RowId id) {
  if (!players_.contains(id)) players_ = store_.players();
  return players_.at(id).label;
}

const VariantRecord& ResultViews::variant(RowId id) {
  if (!variants_.contains(id)) variants_ = store_.variants();
  return variants_.at(id);
}

PageJson ResultViews::progress(const EventRecord& event) {
  const EventStatus status = status_of(store_, event);
  PageJson view = {{"name", event.name},
                   {"created", event.created},
                   {"state", name_of(status.state)},
                   {"games", status.games},
                   {"planned", event.planned_games},
                   {"players", PageJson::array()},
                   {"variants", PageJson::array()}};
  for (const RowId id : event.players) {
    if (!event.has_withdrawn(id)) view["players"].push_back(player_label(id));
  }
  for (const RowId id : event.variants) view["variants"].push_back(variant(id).label);
  view["foreign"] =
      std::ranges::any_of(event.variants, [&](RowId id) { return variant(id).definition.empty(); });
  if (event.sprt) view["verdict"] = event.sprt->verdict;
  return view;
}

PageJson ResultViews::standings(const EventRecord& event) {
  PageJson view = {{"progress", progress(event)}};
  view["ratings"] =
      PageJson::parse(ratings_json(rate(results_from_store(store_, {.events = {event.name}}),
                                        {.crosstable_players = most_crosstable_players})));
  if (!event.sprt && view["progress"]["players"].size() > 2)
    view["points"] = PageJson::parse(points_json(points_table(store_, event)));
  if (event.sprt && view["progress"]["players"].size() == 2)
    view["sprt"] = sprt_view(store_, event);
  return view;
}

PageJson ResultViews::summary(const GameRecord& game) {
  return {{"number", game.number},
          {"variant", variant(game.variant).label},
          {"p1", player_label(game.p1)},
          {"p2", player_label(game.p2)},
          {"result", name_of(game.result)},
          {"reason", game.reason == EndReason::unknown ? "" : name_of(game.reason)},
          {"plies", count_plies(game.moves)}};
}

PageJson ResultViews::games(const EventRecord& event, const GameQuery& query) {
  players_ = store_.players();
  const RowId player = id_labelled(players_, query.player);
  const RowId opponent = id_labelled(players_, query.opponent);
  const RowId wanted_variant = id_labelled(store_.variants(), query.variant);
  const std::optional<int> half_points = half_points_of(query.outcome);

  std::vector<std::int64_t> numbers;
  store_.scan_games({.events = {event.id}}, [&](const GameSummary& game) {
    const auto played = [&](RowId id) { return id == 0 || id == game.p1 || id == game.p2; };
    if (!played(player) || !played(opponent)) return;
    if (wanted_variant != 0 && wanted_variant != game.variant) return;
    const int result = static_cast<int>(game.result);
    if (half_points && *half_points != (player == game.p2 ? 2 - result : result)) return;
    numbers.push_back(game.number);
  });
  if (query.newest_first) std::ranges::reverse(numbers);

  PageJson rows = PageJson::array();
  for (auto at = query.offset; at < std::ssize(numbers) && at - query.offset < query.limit; ++at) {
    if (const auto game = store_.game(event.id, numbers[at])) rows.push_back(summary(*game));
  }
  return {{"total", numbers.size()}, {"games", std::move(rows)}};
}

PageJson ResultViews::replay(const EventRecord& event, std::int64_t number) {
  const auto record = store_.game(event.id, number);
  if (!record) throw Refusal(Refusal::missing, fmt::format("the event has no game {}", number));
  PageJson view = summary(*record);
  view.update({{"detail", record->detail},
               {"opening", record->opening},
               {"rules", nullptr},
               {"frames", PageJson::array()}});
  const VariantPtr rules = stored_rules(variant(record->variant).definition);
  if (!rules) {
    view["moves"] = record->moves;
    return view;
  }
  Game game(rules);
  try {
    game = game_from(rules, record->opening);
    for (const std::string_view move : split_at(record->moves)) game.play(move);
  } catch (const RulesError& error) {
    view["problem"] = error.what();
  }
  view["rules"] = variant_view(*rules);
  PageJson& frames = view["frames"] = frames_of(game);
  for (std::size_t ply = 0; ply < std::min(game.moves().size(), record->stats.size()); ++ply) {
    add_move_stats(frames[ply + 1], record->stats[ply]);
  }
  add_audit(frames, game, record->result, tables_.of(rules));
  return view;
}

}  // namespace tiaojia::arena
