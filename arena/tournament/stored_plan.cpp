#include <fmt/format.h>

#include <map>
#include <nlohmann/json.hpp>

#include "arena/base/digest.hpp"
#include "arena/base/errors.hpp"
#include "arena/base/unicode.hpp"
#include "arena/model/stored_rules.hpp"
#include "arena/settings/engine_words.hpp"
#include "arena/settings/flags.hpp"
#include "arena/store/store.hpp"
#include "arena/tournament/event_plan.hpp"

// The settings are stored as the flags that give them, so they are read by the same code as a
// command line is, and stay readable for as long as those flags do.
namespace tiaojia::arena {
namespace {

using Json = nlohmann::ordered_json;

/// A larger book is read again from its file, since every list of events loads the settings.
constexpr std::size_t largest_stored_book = 1 << 20;

/// A path need not be UTF-8, but a JSON string must be.
Json json_of_word(const std::string& word) {
  if (valid_utf8(word) == word) return word;
  return std::vector<std::uint8_t>(word.begin(), word.end());
}

std::string word_of_json(const Json& json) {
  if (json.is_string()) return json;
  const auto bytes = json.get<std::vector<std::uint8_t>>();
  return {bytes.begin(), bytes.end()};
}

Json json_of_words(const Words& words) {
  Json list = Json::array();
  for (const std::string& word : words) list.push_back(json_of_word(word));
  return list;
}

Words words_of_json(const Json& list) {
  Words words;
  for (const Json& word : list) words.push_back(word_of_json(word));
  return words;
}

Json json_of_engine(const EngineSettings& engine) {
  Json json = {{"engine", json_of_words(words_of(engine))}, {"base", json_of_word(engine.base)}};
  if (engine.shares_folder) json["shares_folder"] = true;
  if (engine.submission.empty()) return json;
  json["submission"] = json_of_word(engine.submission);
  for (const Words& words : engine.words_before) json["before"].push_back(json_of_words(words));
  for (const Words& words : engine.words_after) json["after"].push_back(json_of_words(words));
  return json;
}

EngineSettings engine_of_json(const Json& json) {
  Words notes;
  EngineSettings engine = read_engine({{"engine", words_of_json(json.at("engine"))}}, notes);
  engine.base = word_of_json(json.at("base"));
  engine.shares_folder = json.contains("shares_folder");
  engine.submission = word_of_json(json.value("submission", Json("")));
  engine.words_before.clear();
  for (const Json& words : json.value("before", Json::array()))
    engine.words_before.push_back(words_of_json(words));
  for (const Json& words : json.value("after", Json::array()))
    engine.words_after.push_back(words_of_json(words));
  // The default is stored too, and must not outlast a later change from tc= to st=.
  const auto margin = std::exchange(engine.limits.time_margin, std::nullopt);
  if (margin != engine.limits.margin()) engine.limits.time_margin = margin;
  return engine;
}

Json json_of_flags(const std::vector<Directive>& directives) {
  Json flags = Json::object();
  for (const Directive& directive : directives)
    flags[directive.flag] = json_of_words(directive.words);
  return flags;
}

RunSettings settings_of_json(const Json& flags) {
  std::vector<Directive> directives;
  for (const auto& [flag, words] : flags.items()) {
    directives.push_back(
        {.flag = flag, .words = words_of_json(words), .origin = "the stored event"});
  }
  RunSettings settings;
  apply_directives(settings, directives);
  return settings;
}

std::string digest_of_book(const PlannedVariant& variant) {
  return variant.book.empty() ? "" : digest(book_text(variant.book));
}

/// Runs `read` on an event's settings, and names the event in any complaint about them.
template <typename Read>
auto with_settings(const EventRecord& event, const Read& read) {
  if (event.settings.empty()) {
    throw std::runtime_error(
        fmt::format("the event '{}' was imported, so it cannot be played", printable(event.name)));
  }
  const auto damaged = [&](const std::exception& error) {
    return Damaged(fmt::format("the settings of the event '{}' are damaged: {}",
                               printable(event.name), printable(error.what())));
  };
  try {
    const Json json = Json::parse(event.settings);
    if (json.at("players").size() != event.players.size() ||
        json.at("books").size() != event.variants.size() || json.at("stages").empty() ||
        json.at("stages").back().at(0) != event.players.size()) {
      throw Damaged(fmt::format("the players or variants of the event '{}' are damaged",
                                printable(event.name)));
    }
    return read(json);
  } catch (const Json::exception& error) {
    throw damaged(error);
  } catch (const UsageError& error) {
    throw damaged(error);
  }
}

std::vector<Stage> stages_in(const Json& json) {
  std::vector<Stage> stages;
  for (const Json& stage : json.at("stages")) stages.push_back({stage.at(0), stage.at(1)});
  return stages;
}

void restore_book(PlannedVariant& variant, const Json& stored, const OpeningSettings& openings) {
  if (stored.at("digest").get<std::string>().empty()) return;
  if (stored.contains("positions")) {
    variant.book = stored_book(stored.at("positions").get<std::string>());
    return;
  }
  variant.book = read_book(openings.book, variant.played, openings.plies).value_or(Book());
  if (stored.at("digest") != digest_of_book(variant)) {
    throw std::runtime_error(openings.book.string() + " has changed since the event began");
  }
}

void write_lineup(Json& json, const EventPlan& plan) {
  for (const Stage& stage : plan.stages) json["stages"].push_back({stage.players, stage.rounds});
  for (const Entrant& player : plan.players) {
    json["players"].push_back(json_of_engine(player.engine));
    json["players"].back().update(
        {{"program", player.program_digest}, {"files", player.argument_digests}});
    if (player.seed) json["players"].back()["seed"] = *player.seed;
    if (player.replaced) json["players"].back()["replaced"] = true;
    if (!player.data_digests) continue;
    Json& data = json["players"].back()["data"] = Json::array();
    for (const auto& [key, contents] : *player.data_digests)
      data.push_back(json_of_words({key, contents}));
  }

  for (const Meeting& m : plan.meetings)
    json["draw"].push_back({m.round, m.board, m.leg, m.first, m.second, m.superseded});
}

std::string flag_text(const Json& flags, const std::string& flag) {
  if (!flags.contains(flag)) return "not given";
  const Words words = words_of_json(flags.at(flag));
  return words.empty() ? "given" : fmt::format("'{}'", fmt::join(words, " "));
}

std::string change_in_flags(const Json& before, const Json& after) {
  for (const Json* flags : {&before, &after}) {
    for (const auto& [flag, words] : flags->items()) {
      if (flag_text(before, flag) == flag_text(after, flag)) continue;
      return fmt::format("-{} was {} and is now {}", flag, flag_text(before, flag),
                         flag_text(after, flag));
    }
  }
  return "";
}

}  // namespace

std::string encode_plan(const EventPlan& plan, const SessionSettings& session) {
  Json json = {{"play", json_of_flags(directives_of(plan.play))},
               {"session", json_of_flags(directives_of(session))}};
  write_lineup(json, plan);
  const auto& book_file = plan.play.openings.book;
  json["book_file"] = json_of_word(
      book_file.empty() || book_file == OpeningSettings::builtin ? book_file : absolute(book_file));
  for (const PlannedVariant& variant : plan.variants) {
    const std::string text = book_text(variant.book);
    Json book = {{"digest", digest_of_book(variant)}};
    if (!text.empty() && text.size() <= largest_stored_book) book["positions"] = text;
    if (variant.referee) book["referee"] = json_of_engine(variant.referee->engine);
    json["books"].push_back(std::move(book));
  }
  return json.dump();
}

EventPlan stored_outline(const EventRecord& event) {
  return with_settings(event, [&](const Json& json) {
    EventPlan plan{.seed = event.seed,
                   .play = settings_of_json(json.at("play")).play,
                   .stages = stages_in(json)};
    for (const Json& m : json.value("draw", Json::array()))
      plan.meetings.push_back({m.at(0), m.at(1), m.at(2), m.at(3), m.at(4), m.at(5)});
    std::vector<Entrant>& players = plan.players;
    for (const Json& player : json.at("players")) {
      players.push_back({engine_of_json(player), player.at("program"), player.at("files")});
      if (player.contains("seed")) players.back().seed = player.at("seed").get<int>();
      players.back().replaced = player.contains("replaced");
      if (!player.contains("data")) continue;
      auto& digests = players.back().data_digests.emplace();
      for (const Json& entry : player.at("data")) digests[word_of_json(entry.at(0))] = entry.at(1);
    }
    return plan;
  });
}

EventPlan decode_plan(Store& store, const EventRecord& event, const HostMaker& make_host) {
  EventPlan plan = stored_outline(event);
  const auto records = store.variants();
  with_settings(event, [&](const Json& json) {
    plan.play.openings.book = word_of_json(json.at("book_file"));
    for (const RowId id : event.variants) {
      const Json& book = json.at("books").at(plan.variants.size());
      const VariantRecord& stored = records.at(id);
      if (book.contains("referee")) {
        plan.variants.push_back(plan_variant(engine_of_json(book.at("referee")), make_host));
        if (plan.variants.back().record.fingerprint != stored.fingerprint) {
          throw std::runtime_error(
              fmt::format("the referee of {} has changed since the event began; undo that, or "
                          "start a new event",
                          printable(stored.name)));
        }
      } else if (const VariantPtr rules = stored_rules(stored.definition)) {
        plan.variants.push_back(plan_variant(rules));
      } else {
        throw Damaged("the rules of " + printable(stored.label) + " are missing");
      }
      restore_book(plan.variants.back(), book, plan.play.openings);
    }
  });
  return plan;
}

bool is_drawn(const EventRecord& event) {
  return Json::parse(event.settings, nullptr, false).contains("draw");
}

SessionSettings stored_session(const EventRecord& event) {
  return with_settings(
      event, [](const Json& json) { return settings_of_json(json.at("session")).session; });
}

std::string change_in_play(Store& store, const EventRecord& event, const EventPlan& wanted) {
  if (wanted.seed != event.seed) {
    return fmt::format("-srand was {} and is now {}", event.seed, wanted.seed);
  }
  const auto records = store.variants();
  Words before;
  Words after;
  for (const RowId id : event.variants) before.push_back(records.at(id).name);
  for (const PlannedVariant& variant : wanted.variants) after.push_back(variant.played.name());
  if (before != after) {
    return fmt::format("-variant was {} and is now {}", fmt::join(before, ","),
                       fmt::join(after, ","));
  }
  return with_settings(event, [&](const Json& json) {
    for (std::size_t i = 0; i < after.size(); ++i) {
      const PlannedVariant& variant = wanted.variants[i];
      if (variant.record.fingerprint != records.at(event.variants[i]).fingerprint) {
        return fmt::format("the variant {} has {}", after[i],
                           variant.referee ? "another referee" : "other rules");
      }
      if (json.at("books").at(i).at("digest") != digest_of_book(variant)) {
        return fmt::format("-openings gives {} another book", after[i]);
      }
    }
    return change_in_flags(json.at("play"), json_of_flags(directives_of(wanted.play)));
  });
}

std::string plan_digest(const EventPlan& plan) {
  Json json = {plan.seed, json_of_flags(directives_of(plan.play))};
  for (const Entrant& player : plan.players) {
    json.push_back(Json::array({player.engine.name, player_record(player).fingerprint}));
  }
  for (const PlannedVariant& variant : plan.variants) {
    json.push_back({variant.played.name(), variant.record.fingerprint, digest_of_book(variant)});
  }
  return digest(json.dump());
}

}  // namespace tiaojia::arena
