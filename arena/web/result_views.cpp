#include "arena/web/result_views.hpp"

#include <fmt/format.h>

#include <set>

#include "arena/base/unicode.hpp"
#include "arena/base/words.hpp"
#include "arena/model/game_course.hpp"
#include "arena/model/stored_rules.hpp"
#include "arena/standings/match_count.hpp"
#include "arena/standings/player_stats.hpp"
#include "arena/standings/rating_report.hpp"
#include "arena/standings/sprt_path.hpp"
#include "arena/standings/sweeps.hpp"
#include "arena/tournament/contest.hpp"
#include "arena/tournament/event_status.hpp"
#include "arena/tournament/tuning.hpp"
#include "arena/web/draw_view.hpp"
#include "arena/web/game_view.hpp"
#include "engine/rules/error.hpp"
#include "ratings/match_estimate.hpp"

namespace tiaojia::arena {
namespace {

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

std::function<bool(EndReason)> ending_test(const std::string& ending) {
  if (ending.empty()) return [](EndReason) { return true; };
  if (ending == "forfeit") return is_forfeit;
  const auto wanted = end_reason_named(ending);
  if (!wanted) throw Refusal(Refusal::bad, "ending must be a reason such as blocked, or forfeit");
  return [wanted](EndReason reason) { return reason == wanted; };
}

std::string_view reason_view(EndReason reason) {
  return reason == EndReason::unknown ? "" : name_of(reason);
}

/// The figures that a run prints. Null while they are only a bound.
PageJson match_view(Store& store, const EventRecord& event, const std::string& first) {
  const auto match = ratings::estimate_match(count_match(store, {event}).totals.counts);
  if (match.spread != ratings::Spread::varied) return nullptr;
  return {{"player", first},
          {"elo", match.elo},
          {"error95", match.shown_error95()},
          {"los", match.los}};
}

PageJson sprt_view(Store& store, const EventRecord& event) {
  const SprtRecord& test = *event.sprt;
  const auto [totals, result, points] = sprt_path(store, event);
  return {{"elo0", test.elo0},           {"elo1", test.elo1},
          {"model", test.model},         {"lower", result.lower_bound},
          {"upper", result.upper_bound}, {"verdict", test.verdict},
          {"counts", totals.counts},     {"path", points}};
}

PageJson tuning_view(const TuningPath& path) {
  PageJson view = PageJson::parse(tuning_json(path, ""));
  view.erase("command");
  view["rounds"] = path.rounds();
  for (const TunedOption& option : path.options()) {
    view["options"].push_back({{"name", option.name}, {"low", option.low}, {"high", option.high}});
  }
  return view;
}

PageJson sweeps_view(Store& store, const std::vector<std::string>& labels) {
  const std::set<std::string> wanted(labels.begin(), labels.end());
  std::vector<PlayerRecord> players;
  for (const auto& [id, player] : store.players()) {
    if (wanted.contains(player.label)) players.push_back(player);
  }
  PageJson sweeps = PageJson::array();
  for (const Sweep& sweep : sweeps_among(players)) {
    PageJson view = {{"engine", sweep.engine}, {"setting", sweep.setting}};
    for (const auto& [value, label] : sweep.steps) {
      view["steps"].push_back({{"value", value}, {"name", label}});
    }
    sweeps.push_back(std::move(view));
  }
  return sweeps;
}

}  // namespace

EventRecord ResultViews::event_named(const std::string& name) {
  if (auto event = store_.event_named(name)) return std::move(*event);
  const std::string shown = printable(name, 80);
  throw Refusal(Refusal::missing, fmt::format("there is no event named '{}'", shown), "event",
                shown);
}

PlayerRecord ResultViews::player_labelled(const std::string& label) {
  players_ = store_.players();
  if (const RowId id = id_labelled(players_, label); id > 0) return players_.at(id);
  const std::string shown = printable(label, 80);
  throw Refusal(Refusal::missing, fmt::format("there is no player named '{}'", shown), "player",
                shown);
}

PageJson player_view(const PlayerRecord& player, bool with_command) {
  PageJson view = {{"name", player.label}, {"version", player.version}, {"limits", player.limits}};
  if (with_command) view.update({{"command", player.command}, {"options", player.options}});
  return view;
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

PageJson ResultViews::rating_list(const std::vector<std::string>& events) {
  const Results results = results_from_store(store_, {.events = events});
  return {{"ratings", PageJson::parse(ratings_json(rate(results)))},
          {"sweeps", sweeps_view(store_, results.players)}};
}

PageJson ResultViews::standings(const EventRecord& event) {
  PageJson view = rating_list({event.name});
  view["progress"] = progress(event);
  const std::size_t players = view["progress"]["players"].size();
  if (!event.sprt && players > 2)
    view["points"] = PageJson::parse(points_json(points_table(store_, event)));
  if (players == 2 && event.players.size() == 2)
    view["match"] = match_view(store_, event, player_label(event.players[0]));
  if (players == 2 && event.sprt) view["sprt"] = sprt_view(store_, event);
  if (event.settings.empty()) return view;
  const EventPlan plan = stored_outline(event);
  const Format& format = plan.play.format;
  view["format"] = format.name();
  if (format.kind == Format::Kind::swiss || format.kind == Format::Kind::knockout)
    view["rounds"] = rounds_view(store_, event, plan);
  if (format.is_tuning() && players == 1)
    view["tuning"] = tuning_view(tuning_of(store_, event, plan));
  return view;
}

PageJson ResultViews::move_stats(const GameFilter& filter) {
  std::vector<RowId> players;
  if (filter.player != 0) players.push_back(filter.player);
  return PageJson::parse(player_stats_json(player_stats(store_, filter, players))).at("players");
}

PageJson ResultViews::counts(const GameFilter& filter) {
  std::map<std::tuple<RowId, RowId, RowId, RowId, GameResult, EndReason>, std::int64_t> counts;
  store_.scan_games(filter, [&](const GameSummary& game) {
    ++counts[{game.event, game.variant, game.p1, game.p2, game.result, game.reason}];
  });
  std::map<RowId, std::string> names;
  for (const EventRecord& event : store_.events()) names[event.id] = event.name;
  PageJson rows = PageJson::array();
  for (const auto& [kind, count] : counts) {
    const auto& [event, played, p1, p2, result, reason] = kind;
    // One by one, since each look-up may read the players anew.
    PageJson& row = rows.emplace_back(PageJson::array({names.at(event), variant(played).label}));
    for (const RowId id : {p1, p2}) row.push_back(player_label(id));
    row.insert(row.end(), {name_of(result), reason_view(reason), count});
  }
  return rows;
}

PageJson ResultViews::summary(const GameRecord& game) {
  return {{"number", game.number},           {"variant", variant(game.variant).label},
          {"p1", player_label(game.p1)},     {"p2", player_label(game.p2)},
          {"result", name_of(game.result)},  {"reason", reason_view(game.reason)},
          {"plies", count_plies(game.moves)}};
}

PageJson ResultViews::games(const EventRecord& event, const GameQuery& query) {
  players_ = store_.players();
  const RowId player = id_labelled(players_, query.player);
  const RowId opponent = id_labelled(players_, query.opponent);
  const RowId wanted_variant = id_labelled(store_.variants(), query.variant);
  const std::optional<int> half_points = half_points_of(query.outcome);
  const auto ends_as_wanted = ending_test(query.ending);

  std::vector<std::int64_t> numbers;
  RowId latest = 0;
  std::int64_t newer = 0;
  store_.scan_games({.events = {event.id}}, [&](const GameSummary& game) {
    latest = std::max(latest, game.id);
    if (!ends_as_wanted(game.reason)) return;
    const auto played = [&](RowId id) { return id == 0 || id == game.p1 || id == game.p2; };
    if (!played(player) || !played(opponent)) return;
    if (wanted_variant != 0 && wanted_variant != game.variant) return;
    const int result = static_cast<int>(game.result);
    if (half_points && *half_points != (player == game.p2 ? 2 - result : result)) return;
    if (query.through != 0 && game.id > query.through) {
      ++newer;
    } else {
      numbers.push_back(game.number);
    }
  });
  if (query.newest_first) std::ranges::reverse(numbers);

  PageJson rows = PageJson::array();
  for (auto at = query.offset; at < std::ssize(numbers) && at - query.offset < query.limit; ++at) {
    if (const auto game = store_.game(event.id, numbers[at])) rows.push_back(summary(*game));
  }
  PageJson view = {
      {"total", numbers.size()}, {"games", std::move(rows)}, {"latest", latest}, {"newer", newer}};
  if (const auto at = std::ranges::find(numbers, query.around); at != numbers.end()) {
    view["place"] = at - numbers.begin();
    if (at != numbers.begin()) view["previous"] = at[-1];
    if (at + 1 != numbers.end()) view["next"] = at[1];
  }
  return view;
}

PageJson ResultViews::replay(const EventRecord& event, std::int64_t number) {
  const auto record = store_.game(event.id, number);
  if (!record) {
    throw Refusal(Refusal::missing, fmt::format("the event has no game {}", number), "game",
                  std::to_string(number));
  }
  PageJson view = summary(*record);
  view.update({{"detail", record->detail},
               {"opening", record->opening},
               {"rules", nullptr},
               {"frames", PageJson::array()}});
  const VariantPtr rules = stored_rules(variant(record->variant).definition);
  if (!rules) {
    view["moves"] = record->moves;
    if (const std::vector<int> movers = movers_of(*record, ""); !movers.empty())
      view["starter"] = player_label(movers[0] == 1 ? record->p1 : record->p2);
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
