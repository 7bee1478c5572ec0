#include "arena/web/serve.hpp"

#include <fmt/format.h>

#include <future>

#include "arena/base/console.hpp"
#include "arena/web/http_server.hpp"
#include "arena/web/page_files.hpp"
#include "arena/web/play_service.hpp"
#include "arena/web/request_guard.hpp"
#include "arena/web/result_views.hpp"
#include "protocol/words.hpp"

namespace tiaojia::arena {
namespace {

using HttpRequest = const httplib::Request&;

/// In addition to one thread per engine. A browser opens six connections, some of them in advance.
constexpr int threads_for_quick_requests = 16;
constexpr std::int64_t most_listed_games = 200;

void send_json(httplib::Response& response, const PageJson& body) {
  response.set_content(page_text(body), "application/json");
}

PageJson body_of(HttpRequest request) {
  using Event = PageJson::parse_event_t;
  const auto flat = [](int depth, Event, const PageJson&) {
    if (depth > 1) throw Refusal(Refusal::bad, "a request may hold only strings and numbers");
    return true;
  };
  PageJson body = PageJson::parse(request.body, flat, false);
  if (!body.is_object()) throw Refusal(Refusal::bad, "a request must be one JSON object");
  return body;
}

std::int64_t count_parameter(HttpRequest request, const char* name, std::int64_t usual) {
  if (!request.has_param(name)) return usual;
  const auto value = protocol::parse_integer(request.get_param_value(name));
  if (value && *value >= 0) return *value;
  throw Refusal(Refusal::bad, fmt::format("{} must be a whole number from 0 up", name));
}

GameQuery game_query_of(HttpRequest request) {
  return {
      .player = request.get_param_value("player"),
      .opponent = request.get_param_value("opponent"),
      .variant = request.get_param_value("variant"),
      .outcome = request.get_param_value("outcome"),
      .ending = request.get_param_value("ending"),
      .newest_first = request.get_param_value("order") == "newest",
      .through = count_parameter(request, "through", 0),
      .around = count_parameter(request, "around", 0),
      .offset = count_parameter(request, "offset", 0),
      .limit = std::min(count_parameter(request, "limit", GameQuery().limit), most_listed_games)};
}

const char* media_type_of(std::string_view file) {
  if (file.ends_with(".js")) return "text/javascript; charset=utf-8";
  if (file.ends_with(".css")) return "text/css; charset=utf-8";
  return file.ends_with(".svg") ? "image/svg+xml" : "text/html; charset=utf-8";
}

class PageServer {
 public:
  explicit PageServer(const ServeSettings& settings)
      : settings_(settings),
        guard_(settings.address, settings.host_names),
        tables_(settings.tables),
        play_(settings, tables_),
        http_(settings.most_engines + threads_for_quick_requests) {
    add_guard();
    add_play_routes();
    add_result_routes();
    add_page_files();
  }

  HttpServer& http() { return http_; }

 private:
  using Route = std::function<PageJson(HttpRequest)>;

  /// Hides server errors from the public, since they may quote an engine's output or a local path.
  PageJson shown_error(const std::exception& error) const {
    PageJson view = error_view(error);
    if (settings_.is_private || view["status"] < 500 || view["status"] == Refusal::busy)
      return view;
    warn_once(error.what());
    view["error"] = "the request failed; the server's own output says why";
    return view;
  }

  /// False if the work threw, and the response says why.
  template <typename Work>
  bool answer_with(httplib::Response& response, const Work& work) const {
    try {
      work();
      return true;
    } catch (const std::exception& error) {
      const PageJson view = shown_error(error);
      response.status = view["status"];
      send_json(response, view);
      return false;
    }
  }

  /// Sends a line of JSON for each update. An error is a line too, since the status is already
  /// sent.
  void stream_json(httplib::Response& response,
                   std::function<void(const AnalysisSink&)> work) const {
    response.set_chunked_content_provider(
        "application/x-ndjson",
        [this, work = std::move(work)](std::size_t, httplib::DataSink& stream) {
          const auto send_line = [&](const PageJson& update) {
            const std::string line = page_text(update) + '\n';
            return stream.write(line.data(), line.size());
          };
          try {
            work(send_line);
          } catch (const std::exception& error) {
            send_line(shown_error(error));
          }
          stream.done();
          return true;
        });
  }

  httplib::Server::Handler json_handler(const Route& route) const {
    return [this, route](HttpRequest request, httplib::Response& response) {
      answer_with(response, [&] { send_json(response, route(request)); });
    };
  }

  void add_guard() {
    http_.set_default_headers({{"Content-Security-Policy",
                                "default-src 'self'; base-uri 'none'; form-action 'none'; "
                                "frame-ancestors 'none'"},
                               {"X-Content-Type-Options", "nosniff"},
                               {"Cache-Control", "no-store"}});
    http_.set_pre_routing_handler([this](HttpRequest request, httplib::Response& response) {
      // The library has no switch for ranges, which could multiply an answer, or for its
      // compression, which takes far longer than it saves on a local connection.
      auto& editable = const_cast<httplib::Request&>(request);
      editable.ranges.clear();
      editable.headers.erase("Accept-Encoding");
      using enum httplib::Server::HandlerResponse;
      return answer_with(response, [&] { guard_.check(request); }) ? Unhandled : Handled;
    });
  }

  void add_play_routes() {
    http_.Get("/api/offers", json_handler([this](HttpRequest) { return play_.offers(); }));
    http_.Post("/api/position", json_handler([this](HttpRequest request) {
                 return play_.position(body_of(request));
               }));
    http_.Post("/api/move", json_handler([this](HttpRequest request) {
                 return play_.engine_move(body_of(request));
               }));
    http_.Post("/api/map",
               json_handler([this](HttpRequest request) { return play_.map(body_of(request)); }));
    http_.Post("/api/read",
               json_handler([this](HttpRequest request) { return play_.read(body_of(request)); }));
    http_.Post("/api/analysis", [this](HttpRequest request, httplib::Response& response) {
      answer_with(response, [&] { stream_json(response, play_.analysis(body_of(request))); });
    });
  }

  /// Each request opens the database anew, since a run may create or replace it at any time.
  void add_result_routes() {
    http_.Get("/api/events", json_handler([this](HttpRequest) {
                PageJson events = PageJson::array();
                if (!exists(settings_.database)) return events;
                Store store(settings_.database, Store::Mode::existing);
                ResultViews views(store, tables_, settings_.is_private);
                for (const EventRecord& event : store.events()) {
                  events.push_back(views.progress(event));
                }
                return events;
              }));
    add_result_route("/api/ratings",
                     [](ResultViews& views, HttpRequest) { return views.rating_list({}); });
    add_result_route("/api/player", [](ResultViews& views, HttpRequest request) {
      const PlayerRecord player = views.player_labelled(request.get_param_value("name"));
      PageJson view = views.player(player);
      view["withdrawn"] = views.withdrawals(player.id);
      view["counts"] = views.counts({.player = player.id});
      return view;
    });
    add_result_route("/api/stats", [](ResultViews& views, HttpRequest request) {
      GameFilter filter{.player = views.player_labelled(request.get_param_value("name")).id};
      if (const std::string event = request.get_param_value("event"); !event.empty()) {
        filter.events.push_back(views.event_named(event).id);
      }
      return views.move_stats(filter);
    });
    add_event_route("/api/progress", [](ResultViews& views, const EventRecord& event, HttpRequest) {
      return views.progress(event);
    });
    add_event_route("/api/standings", [](ResultViews& views, const EventRecord& event,
                                         HttpRequest) { return views.standings(event); });
    add_event_route("/api/games",
                    [](ResultViews& views, const EventRecord& event, HttpRequest request) {
                      return views.games(event, game_query_of(request));
                    });
    add_event_route("/api/game",
                    [](ResultViews& views, const EventRecord& event, HttpRequest request) {
                      return views.replay(event, count_parameter(request, "number", 0));
                    });
  }

  void add_result_route(const char* path,
                        const std::function<PageJson(ResultViews&, HttpRequest)>& view) {
    http_.Get(path, json_handler([this, view](HttpRequest request) {
                if (!exists(settings_.database)) {
                  throw Refusal(Refusal::missing, "there are no results yet", "no-results");
                }
                Store store(settings_.database, Store::Mode::existing);
                PageJson answer;
                store.as_of_now([&] {
                  ResultViews views(store, tables_, settings_.is_private);
                  answer = view(views, request);
                });
                return answer;
              }));
  }

  void add_event_route(const char* path,
                       PageJson (*view)(ResultViews&, const EventRecord&, HttpRequest)) {
    add_result_route(path, [view](ResultViews& views, HttpRequest request) {
      return view(views, views.event_named(request.get_param_value("event")), request);
    });
  }

  void add_page_files() {
    // The length is bounded because std::regex recurses once for each character.
    http_.Get("/([a-z./-]{0,40})", [](HttpRequest request, httplib::Response& response) {
      const std::string wanted = request.path == "/" ? "index.html" : request.matches.str(1);
      response.status = Refusal::missing;
      for (const auto& [name, contents] : page_files()) {
        if (name != wanted) continue;
        response.status = 200;
        response.set_content(contents.data(), contents.size(), media_type_of(name));
      }
    });
  }

  const ServeSettings& settings_;
  RequestGuard guard_;
  TableShelf tables_;
  PlayService play_;
  HttpServer http_;
};

}  // namespace

void serve_page(const ServeSettings& settings,
                const std::function<void(const std::string& url)>& on_listening) {
  // Refuse an invalid database at startup, rather than later on the page.
  if (exists(settings.database)) const Store trial(settings.database, Store::Mode::existing);
  PageServer server(settings);
  const int port = server.http().listen_on(settings.address, settings.port);
  const bool ipv6 = settings.address.find(':') != std::string::npos;
  on_listening(
      fmt::format("http://{}:{}/", ipv6 ? "[" + settings.address + "]" : settings.address, port));

  auto listening =
      std::async(std::launch::async, [&] { return server.http().listen_after_bind(); });
  // A signal handler can only set a flag, and stop() does nothing until the server runs.
  for (bool stopped = false;
       listening.wait_for(std::chrono::milliseconds(100)) != std::future_status::ready;) {
    if (stopped || !*settings.host.cancel || !server.http().is_running()) continue;
    server.http().stop();
    stopped = true;
  }
  if (!*settings.host.cancel) throw std::runtime_error("the server can accept no more connections");
}

}  // namespace tiaojia::arena
