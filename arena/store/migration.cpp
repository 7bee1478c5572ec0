// The only code that knows how schemas 1 and 2 stored an event. They wrote every flag in one
// spelling, so the rules of the command line are not needed here, and may change freely.
#include "arena/store/migration.hpp"

#include <SQLiteCpp/SQLiteCpp.h>
#include <SQLiteCpp/VariadicBind.h>

#include <nlohmann/json.hpp>

#include "arena/base/unicode.hpp"
#include "arena/base/words.hpp"
#include "arena/model/spec_json.hpp"

namespace tiaojia::arena {
namespace {

using OldJson = nlohmann::json;

Words old_words(const OldJson& list) {
  Words words;
  for (const OldJson& word : list) words.push_back(text_or_bytes(word));
  return words;
}

/// The words of one flag.
class OldFlag {
 public:
  OldFlag(const OldJson& flags, const char* name)
      : given_(flags.contains(name)), words_(old_words(flags.value(name, OldJson::array()))) {}

  explicit operator bool() const { return given_; }
  const Words& words() const { return words_; }
  std::int64_t number() const { return std::stoll(words_.at(0)); }

  /// What follows the prefix, in each word that has it.
  Words all(const std::string& prefix) const {
    Words values;
    for (const std::string& word : words_) {
      if (word.starts_with(prefix)) values.push_back(word.substr(prefix.size()));
    }
    return values;
  }
  std::string text(const std::string& key, const std::string& otherwise = "") const {
    const Words values = all(key + '=');
    return values.empty() ? otherwise : values.back();
  }
  std::optional<int> integer(const std::string& key) const {
    return text(key).empty() ? std::nullopt : std::optional(std::stoi(text(key)));
  }

 private:
  bool given_;
  Words words_;
};

MoveLimits old_limits(const OldFlag& keys) {
  MoveLimits limits{.move_time = parse_seconds(keys.text("st", "0")),
                    .nodes = std::stoll(keys.text("nodes", "0")),
                    .depth = keys.integer("depth").value_or(0),
                    .timeout = parse_seconds(keys.text("timeout", "60"))};
  if (!keys.text("tc").empty()) limits.clock = parse_time_control(keys.text("tc"));
  limits.infinite_time = !limits.timed() && limits.nodes == 0 && limits.depth == 0;
  // Old schemas stored the default margin too. Drop it, since tc= and st= have different defaults.
  if (const auto margin = keys.integer("timemargin");
      margin && std::chrono::milliseconds(*margin) != limits.margin())
    limits.time_margin = std::chrono::milliseconds(*margin);
  return limits;
}

Participant old_participant(const OldJson& json, int index) {
  const OldFlag keys(json, "engine");
  Participant player{.engine = {.name = keys.text("name"),
                                .version = keys.text("version"),
                                .command = keys.text("cmd"),
                                .arguments = keys.all("arg="),
                                .folder = keys.text("dir"),
                                .base = text_or_bytes(json.at("base")),
                                .shares_folder = json.contains("shares_folder"),
                                .submission = text_or_bytes(json.value("submission", OldJson(""))),
                                .speaks_uci = keys.text("proto") == "uci",
                                .limits = old_limits(keys),
                                .memory_megabytes = keys.integer("memory").value_or(0),
                                .send_moves = !keys.text("sendmoves").empty(),
                                .restart_each_game = !keys.text("restart").empty()},
                     .has_data_digests = json.contains("data"),
                     .seed = json.value("seed", index),
                     .replaced = json.contains("replaced")};
  EngineSettings& engine = player.engine;
  for (const std::string& path : keys.all("files=")) engine.files.emplace_back(path);
  for (const std::string& path : keys.all("writes=")) engine.outputs.emplace_back(path);
  for (const std::string& option : keys.all("option."))
    engine.options.emplace_back(option.substr(0, option.find('=')),
                                option.substr(option.find('=') + 1));
  for (const OldJson& words : json.value("before", OldJson::array()))
    engine.words_before.push_back(old_words(words));
  for (const OldJson& words : json.value("after", OldJson::array()))
    engine.words_after.push_back(old_words(words));

  if (json.contains("program")) player.digests["program"] = json.at("program");
  const Words arguments = OldFlag(json, "files").words();
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    if (!arguments[i].empty()) player.digests["arg." + std::to_string(i)] = arguments[i];
  }
  for (const OldJson& entry : json.value("data", OldJson::array()))
    player.digests[valid_utf8(text_or_bytes(entry.at(0)))] = entry.at(1);
  return player;
}

PlaySettings old_play(const OldJson& flags) {
  const auto flag = [&](const char* name) { return OldFlag(flags, name); };
  const OldFlag openings = flag("openings");
  PlaySettings play{.format = {.kind = flag("tournament").words().at(0),
                               .seeds = static_cast<int>(flag("seeds").number()),
                               .games = static_cast<int>(flag("games").number()),
                               .swap_sides = !flag("noswap"),
                               .balance_sides = false,
                               .reverse = bool(flag("reverse"))},
                    .openings = {.shuffled = openings.text("order") == "random",
                                 .start = openings.integer("start").value(),
                                 .plies = openings.integer("plies")},
                    .tables = {flag("tables").integer("win"), flag("tables").integer("draw")}};
  if (flag("playoffs")) play.format.playoffs = flag("playoffs").number();
  if (flag("error")) play.format.wanted_error = std::stod(flag("error").words().at(0));
  for (const OldFlag ranges = flag("param"); const std::string& word : ranges.words()) {
    const std::size_t low = word.find('=') + 1;
    const std::size_t high = word.rfind("..") + 2;
    play.tuned.push_back({word.substr(0, low - 1), std::stod(word.substr(low)),
                          std::stod(word.substr(high)),
                          word.find_first_of(".e", high) == std::string::npos});
  }
  AdjudicationSettings& rules = play.adjudication;
  if (const OldFlag rule = flag("resign"))
    rules.resign = {rule.integer("movecount").value(), rule.integer("score").value(),
                    rule.text("twosided") == "true"};
  if (const OldFlag rule = flag("draw"))
    rules.draw = {rule.integer("movenumber").value(), rule.integer("movecount").value(),
                  rule.integer("score").value()};
  if (flag("maxmoves")) rules.max_moves = flag("maxmoves").number();
  rules.material_wins = !flag("maxmoves").text("winner").empty();
  if (const OldFlag test = flag("sprt"))
    play.sprt = {std::stod(test.text("elo0")), std::stod(test.text("elo1")),
                 std::stod(test.text("alpha")), std::stod(test.text("beta")),
                 ratings::parse_sprt_model(test.text("model"))};
  return play;
}

SessionSettings old_session(const OldJson& flags) {
  using std::chrono::milliseconds;
  const auto flag = [&](const char* name) { return OldFlag(flags, name); };
  SessionSettings session{.concurrency = static_cast<int>(flag("concurrency").number()),
                          .force_concurrency = true,
                          .use_affinity = bool(flag("use-affinity")),
                          .startup_time = milliseconds(flag("startup-ms").number()),
                          .ready_time = milliseconds(flag("ucinewgame-ms").number()),
                          .pause_between_games = milliseconds(flag("wait").number()),
                          .skip_broken = bool(flag("skip-broken")),
                          .sandbox = bool(flag("sandbox")),
                          .freeze_idle = bool(flag("freeze-idle")),
                          .table_folder = flag("tables").text("dir"),
                          .rating_interval = flag("ratinginterval").number(),
                          .pgn_file = flag("pgnout").text("file"),
                          .log_file = flag("log").text("file"),
                          .log_folder = flag("log").text("dir")};
  for (const OldFlag lists = flag("use-affinity"); const std::string& list : lists.words()) {
    for (const std::string_view processor : split_at(list, ","))
      session.processors.push_back(std::stoi(std::string(processor)));
  }
  return session;
}

std::string converted_event(SQLite::Database& sql, RowId event, const OldJson& json) {
  EventSpec spec{old_play(json.at("play"))};
  spec.session = old_session(json.at("session"));
  spec.openings.book = text_or_bytes(json.at("book_file"));
  for (const OldJson& stage : json.at("stages")) spec.stages.push_back({stage.at(0), stage.at(1)});
  for (const OldJson& player : json.at("players"))
    spec.players.push_back(old_participant(player, static_cast<int>(spec.players.size())));
  for (const OldJson& book : json.at("books")) {
    EventVariant& variant = spec.variants.emplace_back();
    if (book.contains("referee")) variant.referee = old_participant(book.at("referee"), 0);
    variant.book.digest = book.at("digest");
    if (!book.contains("positions")) continue;
    SQLite::Statement insert(sql, "INSERT OR IGNORE INTO books VALUES (?, ?)");
    SQLite::bind(insert, variant.book.digest, book.at("positions").get<std::string>());
    insert.exec();
  }
  SQLite::Statement insert(sql, "INSERT INTO pairings VALUES (?, ?, ?, ?, ?, ?, ?, ?)");
  for (int number = 0; const OldJson& match : json.value("draw", OldJson::array())) {
    SQLite::bind(insert, event, ++number);
    for (int field = 0; field < 6; ++field) insert.bind(3 + field, match.at(field).get<int>());
    insert.exec();
    insert.reset();
  }
  return spec_text(spec);
}

}  // namespace

void convert_stored_flags(SQLite::Database& sql) {
  SQLite::Statement events(sql, "SELECT id, settings FROM events WHERE settings <> ''");
  while (events.executeStep()) {
    const RowId event = events.getColumn(0).getInt64();
    std::string spec = events.getColumn(1);
    try {
      spec = converted_event(sql, event, OldJson::parse(spec));
    } catch (const SQLite::Exception&) {
      throw;
    } catch (const std::exception&) {
      // Keep damaged settings as they are, so that the event's games can still be read.
      spec = events.getColumn(1).getString();
    }
    SQLite::Statement insert(sql, "INSERT INTO specs VALUES (?, ?, 0)");
    SQLite::bind(insert, event, spec);
    insert.exec();
  }
}

}  // namespace tiaojia::arena
