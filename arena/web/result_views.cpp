#include "arena/web/result_views.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "arena/base/unicode.hpp"
#include "arena/base/words.hpp"
#include "arena/event/progress.hpp"
#include "arena/model/game_course.hpp"
#include "arena/model/public_detail.hpp"
#include "arena/model/stored_rules.hpp"
#include "arena/standings/match_count.hpp"
#include "arena/standings/player_stats.hpp"
#include "arena/standings/points.hpp"
#include "arena/standings/rating_report.hpp"
#include "arena/standings/sweeps.hpp"
#include "engine/rules/error.hpp"
#include "engine/views/game_view.hpp"
#include "ratings/match_estimate.hpp"

namespace tiaojia::arena {
namespace {

/// 0 for an empty label, and an id that no row has for an unknown one.
RowId id_labelled(const std::map<std::string, RowId>& ids, const std::string& label) {
  return label.empty() ? 0 : ids.contains(label) ? ids.at(label) : -1;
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
  const auto match = ratings::estimate_match(count_match(store, event).evidence);
  if (match.spread != ratings::Spread::varied) return nullptr;
  return {{"player", first},
          {"elo", match.elo},
          {"error95", match.shown_error95()},
          {"los", match.shown_los}};
}

PageJson verdict_view(const ratings::Verdict& verdict) {
  return verdict.is_final() ? verdict.name() : "";
}

PageJson sprt_view(Store& store, const EventRecord& event) {
  const ratings::SprtSettings test = *event.sprt;
  const MatchTotals totals = count_match(store, event);
  const ratings::SprtResult result = ratings::sprt(totals.evidence, test);
  return {{"elo0", test.elo0},
          {"elo1", test.elo1},
          {"model", to_string(test.model)},
          {"lower", result.lower_bound},
          {"upper", result.upper_bound},
          {"verdict", verdict_view(totals.verdict)},
          {"counts", totals.counts},
          {"path", sprt_path(store, event, totals)}};
}

void add_move_stats(PageJson& object, const MoveStats& stats) {
  set_if_known(object, "score", stats.score);
  set_if_known(object, "mate", stats.mate);
  set_if_known(object, "depth", stats.depth);
  set_if_known(object, "nodes", stats.nodes);
  set_if_known(object, "micros", stats.micros);
}

PageJson sweeps_view(const std::vector<PlayerRecord>& players) {
  PageJson sweeps = PageJson::array();
  for (const Sweep& sweep : sweeps_among(players)) {
    const std::string edition = sweep.edition > 1 ? fmt::format(" ({})", sweep.edition) : "";
    PageJson view = {{"engine", sweep.engine + edition}, {"setting", sweep.setting}};
    for (const auto& [value, label] : sweep.steps) {
      view["steps"].push_back({{"value", value}, {"name", label}});
    }
    sweeps.push_back(std::move(view));
  }
  return sweeps;
}

}  // namespace

ResultViews::ResultViews(Store& store, TableShelf& tables, bool is_private)
    : store_(store),
      tables_(tables),
      is_private_(is_private),
      players_(store.players()),
      variants_(store.variants()) {
  for (const auto& [id, player] : players_) player_ids_[player.label] = id;
  for (const auto& [id, variant] : variants_) variant_ids_[variant.label] = id;
}

EventRecord ResultViews::event_named(const std::string& name) {
  if (auto event = store_.event_named(name)) return std::move(*event);
  const std::string shown = printable(name, 80);
  throw Refusal(Refusal::missing, fmt::format("there is no event named '{}'", shown), "event",
                shown);
}

PlayerRecord ResultViews::player_labelled(const std::string& label) {
  if (const RowId id = id_labelled(player_ids_, label); id > 0) return players_.at(id);
  const std::string shown = printable(label, 80);
  throw Refusal(Refusal::missing, fmt::format("there is no player named '{}'", shown), "player",
                shown);
}

PageJson ResultViews::player(const PlayerRecord& record) const {
  PageJson view = {{"name", record.label}, {"version", record.version}, {"limits", record.limits}};
  if (is_private_) view.update({{"command", record.command}, {"options", record.options}});
  return view;
}

PageJson ResultViews::withdrawals(RowId player) {
  PageJson names = PageJson::array();
  for (const EventRecord& event : store_.events()) {
    const auto entry = std::ranges::find(event.players, player, &Participant::id);
    if (entry != event.players.end() && entry->withdrawn) names.push_back(event.name);
  }
  return names;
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
  for (const Participant& player : event.players) {
    if (!player.withdrawn) view["players"].push_back(player.label);
  }
  for (const EventVariant& played : event.variants) view["variants"].push_back(played.label);
  view["foreign"] = std::ranges::count(event.variants, "", &EventVariant::definition) > 0;
  if (is_exam(event)) view["exam"] = event.format.task;
  if (event.sprt) view["verdict"] = verdict_view(status.verdict);
  return view;
}

PageJson ResultViews::rating_list(const std::vector<std::string>& events,
                                  const ReportOptions& options) {
  const Results results = results_from_store(store_, {.events = events});
  std::vector<PlayerRecord> swept;
  swept.reserve(results.players.size());
  for (const std::string& label : results.players) swept.push_back(player_labelled(label));
  std::ranges::sort(swept, {}, &PlayerRecord::id);
  return {{"ratings", PageJson::parse(ratings_json(rate(results, options)))},
          {"sweeps", sweeps_view(swept)}};
}

PageJson ResultViews::standings(const EventRecord& event) {
  PageJson view = rating_list({event.name});
  view["progress"] = progress(event);
  const std::size_t players = is_exam(event) ? 0 : view["progress"]["players"].size();
  if (!event.sprt && players > 2) {
    const std::vector<PointsRow> table = points_table(store_, event);
    if (!table.empty()) view["points"] = PageJson::parse(points_json(table));
  }
  if (players == 2 && event.players.size() == 2)
    view["match"] = match_view(store_, event, event.players[0].label);
  if (players == 2 && event.sprt) view["sprt"] = sprt_view(store_, event);
  if (event.is_imported()) return view;
  view["format"] = event.format.kind;
  EventRecord scheduled = event;
  view.update(PageJson::parse(load_scheduler(store_, scheduled)->page_json()));
  if (!is_exam(event)) return view;
  for (const EventVariant& examined : event.variants) {
    view["exam"]["variants"].push_back(
        {{"name", examined.name},
         {"label", examined.label},
         {"rules", variant_view(*stored_rules(examined.definition))}});
  }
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
    rows.push_back({names.at(event), variant(played).label, player_label(p1), player_label(p2),
                    name_of(result), reason_view(reason), count});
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
  const RowId player = id_labelled(player_ids_, query.player);
  const RowId opponent = id_labelled(player_ids_, query.opponent);
  const RowId wanted_variant = id_labelled(variant_ids_, query.variant);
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
  view.update(
      {{"detail", is_private_ ? record->detail : public_detail(record->reason, record->detail)},
       {"opening", record->opening},
       {"rules", nullptr},
       {"frames", PageJson::array()}});
  if (store_.is_hidden(record->p1) || store_.is_hidden(record->p2)) view["detail"] = "";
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
  add_audit(frames, game, rules_result(record->result), tables_.of(rules));
  return view;
}

}  // namespace tiaojia::arena
