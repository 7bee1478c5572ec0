#include "arena/web/play_service.hpp"

#include <fmt/format.h>

#include "arena/base/unicode.hpp"
#include "arena/base/words.hpp"
#include "arena/match/engine_options.hpp"
#include "arena/model/stored_rules.hpp"
#include "arena/web/game_view.hpp"
#include "engine/rules/error.hpp"
#include "engine/rules/notation.hpp"
#include "protocol/words.hpp"

namespace tiaojia::arena {
namespace {

constexpr std::int64_t usual_move_ms = 1000;
constexpr std::int64_t longest_move_ms = 30'000;
constexpr std::string_view table_strategy = "perfect";

std::string text_field(const PageJson& request, const char* key) {
  const auto field = request.find(key);
  if (field == request.end()) return "";
  if (!field->is_string()) throw Refusal(Refusal::bad, fmt::format("{} must be text", key));
  return field->get<std::string>();
}

std::optional<std::int64_t> number_field(const PageJson& request, const char* key,
                                         std::int64_t least, std::int64_t most) {
  const auto field = request.find(key);
  if (field == request.end()) return {};
  if (field->is_number_integer() && field->get<double>() >= static_cast<double>(least) &&
      field->get<double>() <= static_cast<double>(most)) {
    return field->get<std::int64_t>();
  }
  throw Refusal(Refusal::bad,
                fmt::format("{} must be a whole number from {} to {}", key, least, most));
}

bool has_own_limits(const EngineSettings& engine) {
  return engine.limits.timed() || engine.limits.depth > 0 || engine.limits.nodes > 0;
}

/// What the command line has set is not on offer.
std::optional<protocol::OptionDeclaration> open_option(const Engine& engine, std::string_view name,
                                                       std::string_view type) {
  const auto* option = engine.option(name);
  if (option == nullptr || option->type != type || engine.settings().sets_option(name)) return {};
  if (type == "spin" ? !option->min || !option->max : option->choices.empty()) return {};
  return *option;
}

}  // namespace

PlayService::PlayService(const ServeSettings& settings, TableShelf& tables)
    : settings_(settings), tables_(tables), pool_(settings.most_engines, settings.host) {
  for (const EngineSettings& engine : settings.engines) {
    try {
      opponents_.push_back(meet(engine));
    } catch (const LaunchError& error) {
      throw LaunchError(fmt::format("engine {}: {}", printable(engine.name), error.what()));
    } catch (const EngineFault& error) {
      throw LaunchError(fmt::format("engine {}: {}", printable(engine.name), error.what()));
    }
  }
}

PlayService::Opponent PlayService::meet(const EngineSettings& settings) const {
  const Engine engine(settings, settings_.host);
  Opponent opponent{
      .settings = settings,
      .strategy = open_option(engine, "Strategy", "combo"),
      .skill = open_option(engine, "Skill", "spin"),
      .reads_tables = engine.option("TablePath") != nullptr && !settings.sets_option("TablePath")};
  std::string lack;
  for (const PlayedVariant& variant : settings_.variants) {
    try {
      variant_options(engine, variant);
      opponent.variants.push_back(variant.name());
    } catch (const LaunchError& error) {
      lack = error.what();
    }
  }
  if (opponent.variants.empty()) throw LaunchError(lack);
  return opponent;
}

PageJson PlayService::offers() const {
  PageJson view = {{"first", settings_.first_variant}, {"engines", PageJson::array()}};
  for (const PlayedVariant& variant : settings_.variants) {
    view["variants"].push_back(variant_view(*variant.rules()));
  }
  for (const auto& [settings, variants, strategy, skill, reads_tables] : opponents_) {
    PageJson offer = {
        {"name", settings.name}, {"variants", variants}, {"timed", !has_own_limits(settings)}};
    if (strategy) {
      offer["strategy"] = {{"choices", strategy->choices}, {"usual", strategy->default_value}};
    }
    if (skill) {
      offer["skill"] = {
          {"min", *skill->min},
          {"max", *skill->max},
          {"usual", protocol::parse_integer(skill->default_value).value_or(*skill->max)}};
    }
    view["engines"].push_back(std::move(offer));
  }
  return view;
}

const PlayedVariant& PlayService::variant_of(const PageJson& request) const {
  const std::string name = text_field(request, "variant");
  const auto found = std::ranges::find(settings_.variants, name, &PlayedVariant::name);
  if (found != settings_.variants.end()) return *found;
  throw Refusal(Refusal::bad, fmt::format("there is no variant '{}' here", printable(name, 80)));
}

Game PlayService::game_of(const PageJson& request) const {
  const VariantPtr& rules = variant_of(request).rules();
  const std::string fen = text_field(request, "fen");
  const std::string moves = text_field(request, "moves");
  try {
    return replayed(rules, fen, moves);
  } catch (const RulesError& error) {
    throw Refusal(Refusal::bad, error.what());
  }
}

PageJson PlayService::position(const PageJson& request) const {
  const Game game = game_of(request);
  const Tablebase& tables = tables_.of(game.shared_variant());
  PageJson frames = frames_of(game);
  add_last_value(frames, game, tables);
  return {{"frames", std::move(frames)},
          {"choices", choices_of(game, tables)},
          {"fen", game.fen()},
          {"result", to_text(game.outcome().result)},
          {"reason", to_text(game.outcome().ending)}};
}

EngineSettings PlayService::engine_for(const Opponent& opponent, const PageJson& request) const {
  EngineSettings engine = opponent.settings;
  if (const std::string strategy = text_field(request, "strategy"); !strategy.empty()) {
    if (!opponent.strategy || std::ranges::count(opponent.strategy->choices, strategy) == 0) {
      throw Refusal(Refusal::bad,
                    fmt::format("the engine offers no strategy '{}'", printable(strategy, 80)));
    }
    engine.options.emplace_back(opponent.strategy->name, strategy);
  }
  if (request.contains("skill")) {
    if (!opponent.skill) throw Refusal(Refusal::bad, "the engine offers no skill");
    const auto skill = number_field(request, "skill", *opponent.skill->min, *opponent.skill->max);
    engine.options.emplace_back(opponent.skill->name, std::to_string(*skill));
  }
  // Of our strategies only this one reads tables, and another engine's might play by them unasked.
  const bool perfect = std::ranges::any_of(engine.options, [](const auto& option) {
    return same_ignoring_case(option.second, table_strategy);
  });
  if (perfect && opponent.reads_tables && !settings_.tables.empty()) {
    engine.options.emplace_back("TablePath", absolute(settings_.tables).string());
  }
  const auto move_ms = number_field(request, "movetime", 1, longest_move_ms);
  if (!has_own_limits(engine)) {
    engine.limits.move_time = std::chrono::milliseconds(move_ms.value_or(usual_move_ms));
  }
  return engine;
}

PageJson PlayService::engine_move(const PageJson& request) {
  if (opponents_.empty()) throw Refusal(Refusal::bad, "the server has no engine");
  const auto place = number_field(request, "engine", 0, std::ssize(opponents_) - 1).value_or(0);
  const PlayedVariant& variant = variant_of(request);
  const Game game = game_of(request);
  if (game.over()) throw Refusal(Refusal::bad, "the game is over");
  const EngineSettings engine = engine_for(opponents_[place], request);
  const std::string key = page_text(PageJson::array({place, variant.name(), engine.options}));

  std::string complaint;
  const auto failure = [&](const std::exception& error) {
    return Refusal(Refusal::engine, fmt::format("{}: {}", printable(engine.name),
                                                complaint.empty() ? error.what() : complaint));
  };
  try {
    const auto answer = pool_.search(key, engine, variant, game, complaint);
    if (!answer) throw Refusal(Refusal::busy, "every engine is busy; try again in a moment");
    PageJson view = {{"move", to_text(variant.rules()->board, game.parse_move(answer->move))}};
    add_move_stats(view, answer->stats);
    return view;
  } catch (const RulesError& error) {
    throw failure(error);
  } catch (const EngineFault& error) {
    throw failure(error);
  } catch (const LaunchError& error) {
    throw failure(error);
  }
}

}  // namespace tiaojia::arena
