#include "arena/remote/wire.hpp"

#include <openssl/evp.h>

#include <nlohmann/json.hpp>

#include "arena/model/json_values.hpp"
#include "arena/model/move_stats.hpp"
#include "arena/model/spec_json.hpp"
#include "arena/pool/job_queue.hpp"

#define TIAOJIA_SENT(...) NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(__VA_ARGS__)

namespace tiaojia::arena {

TIAOJIA_SENT(Terms, name, slots, cache, timeout, logs)
TIAOJIA_SENT(ShippedFile, digest, is_executable)
TIAOJIA_SENT(VariantRecord, id, name, label, fingerprint, definition)
TIAOJIA_SENT(Job, number, pair, round, opening, variant, p1, p2, options, moves, book_line,
             answerable_players)
TIAOJIA_SENT(AnswerRecord, number, player, variant, position, move, fault, detail)
TIAOJIA_SENT(GameRecord, number, pair, variant, p1, p2, result, reason, line, round, opening, moves,
             detail, started, tags)

namespace {

/// Raise it whenever a message changes.
constexpr int wire_number = 1;

/// As a list of pairs, since a path need not be UTF-8 and the key of an object must be.
template <typename Value>
using ByPath = std::vector<std::pair<std::string, Value>>;

FileList file_list_in(const nlohmann::json& event) {
  const auto files = event.at("files").get<ByPath<ShippedFile>>();
  const auto links = event.at("links").get<ByPath<std::string>>();
  return {{files.begin(), files.end()}, event.at("folders"), {links.begin(), links.end()}};
}

bool is_game_of(const GameRecord& game, const Job& job) {
  const EventSpec& spec = *job.spec;
  return !job.is_question() && game.number == job.number && game.pair == job.pair &&
         game.variant == spec.variants[job.variant].id && game.p1 == spec.players[job.p1].id &&
         game.p2 == spec.players[job.p2].id && game.result <= GameResult::p1win &&
         game.reason <= EndReason::stall;
}

bool is_answer_to(const AnswerRecord& answer, const Job& job) {
  return job.is_question() && answer.number == job.number &&
         answer.player == job.spec->players[job.p1].id &&
         answer.variant == job.spec->variants[job.variant].id &&
         answer.fault.value_or(EndReason::stall) <= EndReason::stall;
}

unsigned char* as_unsigned(std::string& text) {
  return reinterpret_cast<unsigned char*>(text.data());
}

const unsigned char* as_unsigned(std::string_view text) {
  return reinterpret_cast<const unsigned char*>(text.data());
}

}  // namespace

std::string wire_version() { return TIAOJIA_VERSION "/" + std::to_string(wire_number); }

nlohmann::json event_json(const Shipment& shipment, const Terms& terms) {
  const EventSpec& spec = shipment.spec;
  const auto& [files, folders, links] = shipment.list;
  nlohmann::json event = {{"spec", spec_text(spec)},
                          {"seed", spec.seed},
                          {"first_lines", shipment.first_lines},
                          {"files", ByPath<ShippedFile>(files.begin(), files.end())},
                          {"folders", folders},
                          {"links", ByPath<std::string>(links.begin(), links.end())},
                          {"terms", terms}};
  // The database keeps these beside the spec, or not at all.
  for (const Participant& player : spec.players)
    event["players"].push_back(
        nlohmann::json::array({player.id, player.label, player.can_play(), player.moved_in_trial}));
  for (const VariantRecord& variant : spec.variants) event["variants"].push_back(variant);
  return event;
}

Shipment shipment_in(const nlohmann::json& event) {
  Shipment shipment{parse_spec(event.at("spec")), event.at("first_lines"), file_list_in(event)};
  EventSpec& spec = shipment.spec;
  if (spec_text(spec) != event.at("spec").get<std::string>())
    throw Refusal("its tiaojia-arena is another build, with other settings");
  spec.seed = event.at("seed");
  for (std::size_t index = 0; Participant & player : spec.players) {
    const nlohmann::json& more = event.at("players").at(index++);
    player.id = more.at(0);
    player.label = more.at(1);
    player.absent = !more.at(2).get<bool>();
    player.moved_in_trial = more.at(3);
  }
  for (std::size_t index = 0; VariantRecord & variant : spec.variants)
    variant = event.at("variants").at(index++);
  return shipment;
}

Terms terms_in(const nlohmann::json& event) { return event.at("terms"); }

nlohmann::json job_json(const Job& job) {
  // This stops compiling when Job gets a member, which must then be sent too.
  [[maybe_unused]] const auto& [number, pair, round, opening, variant, p1, p2, options, moves, spec,
                                book_line, answerable_players] = job;
  return job;
}

Job job_in(const nlohmann::json& json, const std::shared_ptr<const EventSpec>& spec) {
  Job job = json;
  job.spec = spec;
  const auto can_play = [&](int player) {
    return player >= 0 && player < std::ssize(spec->players) && spec->players[player].can_play();
  };
  if (job.variant < 0 || job.variant >= std::ssize(spec->variants) || !can_play(job.p1) ||
      !(job.is_question() || can_play(job.p2)))
    throw std::runtime_error("a job is not one of this event");
  return job;
}

nlohmann::json result_json(const JobResult& result) {
  const auto& [job, game, answer, broken_player, failure, warnings] = result;
  return {{"pair", pair_of(job)}, {"number", job.number},
          {"game", game},         {"stats", game ? encode_move_stats(game->stats) : ""},
          {"answer", answer},     {"broken_player", broken_player},
          {"failure", failure},   {"warnings", warnings}};
}

JobResult result_in(const nlohmann::json& json, const Job& job) {
  JobResult result{.job = job,
                   .game = json.at("game").get<std::optional<GameRecord>>(),
                   .answer = json.at("answer").get<std::optional<AnswerRecord>>(),
                   .broken_player = json.at("broken_player"),
                   .failure = json.at("failure"),
                   .warnings = json.at("warnings")};
  if (result.game)
    result.game->stats = decode_move_stats(json.at("stats").get_ref<const std::string&>());
  const int broken = result.broken_player;
  if ((result.game && !is_game_of(*result.game, job)) ||
      (result.answer && !is_answer_to(*result.answer, job)) ||
      (broken != Job::nobody && broken != job.p1 && broken != job.p2))
    throw std::runtime_error("a result does not fit its job");
  return result;
}

std::string to_base64(std::string_view bytes) {
  std::string text((bytes.size() + 2) / 3 * 4 + 1, '\0');
  text.resize(
      EVP_EncodeBlock(as_unsigned(text), as_unsigned(bytes), static_cast<int>(bytes.size())));
  return text;
}

std::string from_base64(std::string_view text) {
  std::string bytes(text.size(), '\0');
  const int size =
      EVP_DecodeBlock(as_unsigned(bytes), as_unsigned(text), static_cast<int>(text.size()));
  // OpenSSL decodes the padding too.
  const int padding = text.ends_with("==") ? 2 : text.ends_with('=') ? 1 : 0;
  if (size < padding) throw std::runtime_error("a piece of a file is damaged");
  bytes.resize(size - padding);
  return bytes;
}

}  // namespace tiaojia::arena
