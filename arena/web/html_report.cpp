#include "arena/web/html_report.hpp"

#include <fmt/format.h>

#include "arena/tournament/contest.hpp"
#include "arena/web/page_files.hpp"
#include "arena/web/result_views.hpp"

namespace tiaojia::arena {
namespace {

std::string with_replaced(std::string_view text, std::string_view old, std::string_view fresh) {
  std::string result;
  for (std::size_t at = 0; (at = text.find(old)) != std::string_view::npos;) {
    result.append(text.substr(0, at)).append(fresh);
    text.remove_prefix(at + old.size());
  }
  return result.append(text);
}

std::string data_url(std::string_view type, std::string_view contents) {
  std::string url = fmt::format("data:{};charset=utf-8,", type);
  for (const char byte : contents) {
    const bool plain = byte >= ' ' && byte <= '~' &&
                       std::string_view("\"#%&<>?\\").find(byte) == std::string::npos;
    url += plain ? std::string(1, byte) : fmt::format("%{:02X}", static_cast<unsigned char>(byte));
  }
  return url;
}

/// No name can end the element early, since JSON lets every "<" be written as an escape.
std::string script_element(std::string_view attributes, const PageJson& contents) {
  return fmt::format("<script {}>{}</script>\n", attributes,
                     with_replaced(page_text(contents), "<", "\\u003c"));
}

/// A forfeit's cause quotes the engine: its move, then its complaint or its standard error.
std::string public_detail(const std::string& reason, std::string detail) {
  const auto ending = end_reason_named(reason);
  if (ending == EndReason::illegal_move) return "";
  detail = detail.substr(0, std::min(detail.find("; stderr: "), detail.find("; it said: ")));
  const bool may_name_a_file = ending && is_forfeit(*ending) && detail.find('/') != detail.npos;
  return may_name_a_file ? "" : detail;
}

PageJson event_archive(ResultViews& views, const EventRecord& event,
                       const HtmlReportSettings& settings) {
  PageJson archive = {{"standings", views.standings(event)},
                      {"stats", views.move_stats({.events = {event.id}})},
                      {"games", PageJson::array()},
                      {"rules", PageJson::object()}};
  // A file does not follow the run.
  if (auto& state = archive["standings"]["progress"]["state"]; state == "running")
    state = "unfinished";
  const PageJson listed = views.games(event, {.limit = settings.replays});
  for (const PageJson& summary : listed["games"]) {
    PageJson game = views.replay(event, summary["number"]);
    archive["rules"][game["variant"].get<std::string>()] = std::exchange(game["rules"], nullptr);
    if (!settings.with_engine_output)
      game["detail"] = public_detail(game["reason"], game["detail"]);
    archive["games"].push_back(std::move(game));
  }
  return archive;
}

/// The page with each of its files written into it. Its modules name one another through an
/// import map, which does the work of a bundler.
std::string page_holding(const PageJson& archive, const PageJson& overview) {
  std::string page;
  for (const auto& [name, contents] : page_files()) {
    if (name == "index.html") page = contents;
  }
  PageJson modules;
  for (const auto& [name, contents] : page_files()) {
    const std::string quoted = fmt::format("\"{}\"", name);
    const char* type = name.ends_with(".js")    ? "text/javascript"
                       : name.ends_with(".css") ? "text/css"
                                                : "image/svg+xml";
    const std::string url = data_url(type, with_replaced(contents, " from \"./", " from \""));
    if (page.find(quoted) != std::string::npos) {
      page = with_replaced(page, quoted, fmt::format("\"{}\"", url));
    } else if (name.ends_with(".js")) {
      modules[std::string(name)] = url;
    }
  }
  const std::string head =
      "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; img-src data:; "
      "style-src data:; script-src data: 'unsafe-inline'\">\n" +
      script_element(R"(type="importmap")", {{"imports", modules}}) +
      script_element(R"(type="application/json" id="archive")", archive) +
      script_element(R"(type="application/json" id="overview")", overview);
  return page.insert(page.find("<title>"), head);
}

std::vector<EventRecord> reported_events(Store& store, const HtmlReportSettings& settings) {
  std::vector<EventRecord> events;
  for (const std::string& name : settings.events) {
    if (std::ranges::count(events, name, &EventRecord::name) > 0) continue;
    events.push_back(store.require_event(name));
  }
  if (events.empty()) events = store.events();
  for (EventRecord& event : events) {
    // The games of those who are excluded are not missing.
    if (settings.excluded.empty() || event.settings.empty() || event.sprt ||
        event.players.size() < 2)
      continue;
    event.planned_games = planned_games(store, event, stored_outline(event));
  }
  return events;
}

/// What goes across the events. Its counts give true totals, however few games the file holds.
PageJson overview_of(Store& store, ResultViews& views, const std::vector<EventRecord>& events,
                     const HtmlReportSettings& settings) {
  const auto records = store.players();
  std::vector<RowId> ids;
  PageJson players = PageJson::object();
  for (const EventRecord& event : events) {
    ids.push_back(event.id);
    for (const RowId id : event.players) {
      if (event.has_withdrawn(id)) continue;
      players[records.at(id).label] = player_view(records.at(id), settings.with_engine_output);
    }
  }
  PageJson overview = {{"made", utc_now()},
                       {"list", views.rating_list(settings.events)},
                       {"counts", views.counts({.events = ids})},
                       {"players", std::move(players)}};
  // An only event's are these already, and it takes long to read every move.
  if (events.size() != 1) overview["stats"] = views.move_stats({.events = ids});
  return overview;
}

}  // namespace

HtmlReport html_report(Store& store, const HtmlReportSettings& settings) {
  store.exclude_players(settings.excluded);
  TableShelf tables(settings.tables);
  ResultViews views(store, tables);
  HtmlReport report;
  store.as_of_now([&] {
    const std::vector<EventRecord> events = reported_events(store, settings);
    PageJson archive = PageJson::array();
    for (const EventRecord& event : events) {
      const PageJson& held = archive.emplace_back(event_archive(views, event, settings));
      report.games += held["standings"]["progress"]["games"].get<std::int64_t>();
      report.replays += std::ssize(held["games"]);
    }
    report.page = page_holding(archive, overview_of(store, views, events, settings));
  });
  return report;
}

}  // namespace tiaojia::arena
