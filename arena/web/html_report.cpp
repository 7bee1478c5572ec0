#include "arena/web/html_report.hpp"

#include <fmt/format.h>

#include <set>

#include "arena/schedulers/formats.hpp"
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

/// A data URL has no folder for a relative import to start from. The page's folders are one deep.
std::string with_imports_from_top(std::string_view path, std::string_view module) {
  const std::string own_folder = fmt::format(" from \"{}", path.substr(0, path.find('/') + 1));
  return with_replaced(with_replaced(module, " from \"./", own_folder), " from \"../", " from \"");
}

/// Escapes every "<" in the JSON, so that a name cannot close the script element.
std::string script_element(std::string_view attributes, std::string_view json) {
  return fmt::format("<script {}>{}</script>\n", attributes, with_replaced(json, "<", "\\u003c"));
}

PageJson event_archive(ResultViews& views, const EventRecord& event,
                       const HtmlReportSettings& settings) {
  PageJson archive = {{"standings", views.standings(event)},
                      {"stats", views.move_stats({.events = {event.id}})},
                      {"games", PageJson::array()},
                      {"rules", PageJson::object()}};
  // A static file is never updated, so it must not say "running".
  if (auto& state = archive["standings"]["progress"]["state"]; state == "running")
    state = "unfinished";
  const PageJson listed = views.games(event, {.limit = settings.replays});
  for (const PageJson& summary : listed["games"]) {
    PageJson game = views.replay(event, summary["number"]);
    archive["rules"][game["variant"].get<std::string>()] = std::exchange(game["rules"], nullptr);
    archive["games"].push_back(std::move(game));
  }
  return archive;
}

/// The page with each of its files written into it. Its modules name one another through an
/// import map, which does the work of a bundler.
std::string page_holding(std::string_view archive, std::string_view overview) {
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
    const std::string url = data_url(type, with_imports_from_top(name, contents));
    if (page.find(quoted) != std::string::npos) {
      page = with_replaced(page, quoted, fmt::format("\"{}\"", url));
    } else if (name.ends_with(".js")) {
      modules[std::string(name)] = url;
    }
  }
  const std::string head =
      "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; img-src data:; "
      "style-src data:; script-src data: 'unsafe-inline'\">\n" +
      script_element(R"(type="importmap")", page_text({{"imports", modules}})) +
      script_element(R"(type="application/json" id="archive")", archive) +
      script_element(R"(type="application/json" id="overview")", overview);
  return page.insert(page.find("<title>"), head);
}

std::vector<EventRecord> reported_events(Store& store, const HtmlReportSettings& settings) {
  if (settings.events.empty()) return store.events();
  std::vector<EventRecord> events;
  std::set<std::string> named;
  for (const std::string& name : settings.events) {
    if (named.insert(name).second) events.push_back(store.require_event(name));
  }
  return events;
}

/// The data that spans all events. Its counts cover all games, not only the replays in the file.
PageJson overview_of(Store& store, ResultViews& views, const std::vector<EventRecord>& events,
                     const HtmlReportSettings& settings) {
  std::vector<RowId> ids;
  PageJson players = PageJson::object();
  for (const EventRecord& event : events) {
    ids.push_back(event.id);
    for (const Participant& player : event.players) {
      if (player.withdrawn) continue;
      players[player.label] = views.player(store.player(player.id));
    }
  }
  PageJson overview = {{"made", utc_now()},
                       {"list", views.rating_list(settings.events, settings.list)},
                       {"counts", views.counts({.events = ids})},
                       {"players", std::move(players)}};
  // A single event already has these statistics, and reading every move again is slow.
  if (events.size() != 1) overview["stats"] = views.move_stats({.events = ids});
  return overview;
}

}  // namespace

HtmlReport html_report(Store& store, const HtmlReportSettings& settings) {
  TableShelf tables(settings.tables);
  HtmlReport report;
  store.as_of_now([&] {
    store.hide_players(settings.excluded);
    ResultViews views(store, tables, settings.with_engine_output);
    const std::vector<EventRecord> events = reported_events(store, settings);
    // Serialize each event at once, since text takes far less memory than JSON values.
    std::string archive = "[";
    for (const EventRecord& event : events) {
      const PageJson held = event_archive(views, event, settings);
      if (!is_exam(event))
        report.games += held["standings"]["progress"]["games"].get<std::int64_t>();
      report.replays += std::ssize(held["games"]);
      archive.append(archive.size() > 1 ? "," : "").append(page_text(held));
    }
    archive += "]";
    report.page = page_holding(archive, page_text(overview_of(store, views, events, settings)));
  });
  return report;
}

}  // namespace tiaojia::arena
