#include "arena/web/html_report.hpp"

#include <fmt/format.h>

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
std::string without_engine_output(const std::string& detail) {
  if (detail.starts_with("illegal move")) return "illegal move";
  return detail.substr(0, std::min(detail.find("; stderr: "), detail.find("; it said: ")));
}

PageJson event_archive(ResultViews& views, const EventRecord& event,
                       const HtmlReportSettings& settings) {
  PageJson archive = {{"standings", views.standings(event)},
                      {"games", PageJson::array()},
                      {"rules", PageJson::object()}};
  const PageJson listed = views.games(event, {.limit = settings.replays});
  for (const PageJson& summary : listed["games"]) {
    PageJson game = views.replay(event, summary["number"]);
    archive["rules"][game["variant"].get<std::string>()] = std::exchange(game["rules"], nullptr);
    if (!settings.with_engine_output) game["detail"] = without_engine_output(game["detail"]);
    archive["games"].push_back(std::move(game));
  }
  return archive;
}

/// The page with each of its files written into it. Its modules name one another through an
/// import map, which does the work of a bundler.
std::string page_holding(const PageJson& archive) {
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
      script_element(R"(type="application/json" id="archive")", archive);
  return page.insert(page.find("<title>"), head);
}

}  // namespace

std::string html_report(Store& store, const HtmlReportSettings& settings) {
  store.exclude_players(settings.excluded);
  std::vector<EventRecord> events;
  for (const std::string& name : settings.events) {
    if (std::ranges::count(events, name, &EventRecord::name) > 0) continue;
    events.push_back(store.require_event(name));
  }
  if (events.empty()) events = store.events();
  TableShelf tables(settings.tables);
  ResultViews views(store, tables);
  PageJson archive = PageJson::array();
  for (const EventRecord& event : events) {
    archive.push_back(event_archive(views, event, settings));
  }
  return page_holding(archive);
}

}  // namespace tiaojia::arena
