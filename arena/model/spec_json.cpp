#include "arena/model/spec_json.hpp"

#include <nlohmann/json.hpp>

#include "arena/base/unicode.hpp"
#include "arena/model/json_values.hpp"

// The members' names are the stored keys, so renaming one needs a migration. A member that is
// added gets its default in older specs.
#define TIAOJIA_STORED(...) NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(__VA_ARGS__)

namespace tiaojia::ratings {
NLOHMANN_JSON_SERIALIZE_ENUM(SprtModel, {{SprtModel::normalized, "normalized"},
                                         {SprtModel::logistic, "logistic"}})
TIAOJIA_STORED(SprtSettings, elo0, elo1, alpha, beta, model)
}  // namespace tiaojia::ratings

namespace tiaojia::arena {

TIAOJIA_STORED(TimeControl, moves, base, increment)
TIAOJIA_STORED(MoveLimits, clock, move_time, nodes, depth, time_margin, timeout, infinite_time)
TIAOJIA_STORED(EngineSettings, name, version, command, arguments, folder, base, files, outputs,
               shares_folder, submission, words_before, words_after, copy, speaks_uci, options,
               limits, memory_megabytes, send_moves, restart_each_game)
TIAOJIA_STORED(Participant, engine, digests, has_data_digests, is_watched, libraries, seed,
               replaced, retired)
TIAOJIA_STORED(Rejection, name, time, reason)
TIAOJIA_STORED(BookSpec, digest, size, checked, suite)
TIAOJIA_STORED(EventVariant, referee, book)
TIAOJIA_STORED(Stage, players, rounds)
TIAOJIA_STORED(Format, kind, seeds, games, swap_sides, balance_sides, reverse, playoffs,
               wanted_error, task)
TIAOJIA_STORED(OpeningSettings, book, shuffled, start, plies)
TIAOJIA_STORED(AdjudicationSettings::Resign, move_count, score, two_sided)
TIAOJIA_STORED(AdjudicationSettings::Draw, move_number, move_count, score)
TIAOJIA_STORED(AdjudicationSettings, resign, draw, max_moves, material_wins)
TIAOJIA_STORED(TableThresholds, win, draw)
TIAOJIA_STORED(TunedOption, name, low, high, whole)
// Only the settings that a resumed run inherits.
TIAOJIA_STORED(SessionSettings, concurrency, force_concurrency, use_affinity, processors,
               startup_time, ready_time, pause_between_games, skip_broken, sandbox, freeze_idle,
               table_folder, rating_interval, pgn_file, log_file, log_folder)
TIAOJIA_STORED(EventSpec, format, openings, adjudication, tables, sprt, tuned, players, variants,
               stages, session, rejections)

void wrap_bytes(nlohmann::json& json) {
  if (json.is_structured()) {
    for (nlohmann::json& part : json) wrap_bytes(part);
  } else if (const auto* text = json.get_ptr<const std::string*>();
             text != nullptr && valid_utf8(*text) != *text) {
    json = {{"bytes", std::vector<std::uint8_t>(text->begin(), text->end())}};
  }
}

void unwrap_bytes(nlohmann::json& json) {
  if (json.contains("bytes")) {
    json = text_or_bytes(json["bytes"]);
  } else if (json.is_structured()) {
    for (nlohmann::json& part : json) unwrap_bytes(part);
  }
}

std::string text_or_bytes(const nlohmann::json& json) {
  if (json.is_string()) return json;
  const auto bytes = json.get<std::vector<std::uint8_t>>();
  return {bytes.begin(), bytes.end()};
}

std::string spec_text(const EventSpec& spec) {
  nlohmann::json json = spec;
  json["version"] = EventSpec::version;
  wrap_bytes(json);
  return json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

EventSpec parse_spec(const std::string& text) {
  nlohmann::json json = nlohmann::json::parse(text);
  if (json.at("version") != EventSpec::version) throw std::runtime_error("unknown version");
  unwrap_bytes(json);
  EventSpec spec = json;
  if (spec.stages.empty() || spec.stages.back().players != std::ssize(spec.players) ||
      std::min({spec.format.games, spec.format.seeds, spec.session.concurrency}) < 1 ||
      spec.variants.empty() || spec.openings.start < 1)
    throw std::runtime_error("a count in them is invalid");
  return spec;
}

}  // namespace tiaojia::arena
