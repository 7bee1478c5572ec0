#include "arena/web/play_service.hpp"

#include <fmt/format.h>

#include "arena/base/console.hpp"
#include "arena/base/unicode.hpp"
#include "arena/base/words.hpp"
#include "arena/match/engine_options.hpp"
#include "arena/match/referee.hpp"
#include "engine/rules/error.hpp"
#include "engine/rules/notation.hpp"
#include "engine/solver/position_map.hpp"
#include "engine/views/game_view.hpp"
#include "protocol/words.hpp"

namespace tiaojia::arena {
namespace {

constexpr std::int64_t usual_move_ms = 1000;
constexpr std::int64_t longest_move_ms = 30'000;
constexpr std::string_view table_strategy = "perfect";
constexpr std::int64_t analysed_lines = 3;
/// A person, unlike a referee, would rather wait than win on time.
constexpr std::chrono::seconds grace_for_a_move{5};

bool has_own_limits(const EngineSettings& engine) {
  return engine.limits.timed() || engine.limits.depth > 0 || engine.limits.nodes > 0;
}

/// The page cannot change an option that the command line has set.
std::optional<protocol::OptionDeclaration> open_option(const Engine& engine, std::string_view name,
                                                       std::string_view type) {
  const auto* option = engine.option(name);
  if (option == nullptr || option->type != type || engine.settings().sets_option(name)) return {};
  if (type == "spin" ? !option->min || !option->max : option->choices.empty()) return {};
  return *option;
}

/// No more than a warning, since an option may suit another of the variants on offer.
void warn_of_refused_options(Engine& engine, const PlayedVariant& variant) {
  const std::string name = printable(engine.settings().name);
  try {
    engine.new_game(variant);
  } catch (const LaunchError& error) {
    warn(fmt::format("{} {}", name, error.what()));
  }
}

}  // namespace

bool PlayService::Opponent::plays(const ShelvedVariant& variant) const {
  if (variant.is_offered()) return std::ranges::count(variants, variant.key) > 0;
  // An engine that cannot load the variant file would play its own rules of that name.
  return variant.played.file().empty() || learns_rules;
}

PlayService::PlayService(const ServeSettings& settings, TableShelf& tables)
    : settings_(settings),
      tables_(tables),
      variants_(settings),
      pool_(settings.most_engines, settings.host) {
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
  EngineKeeper keeper(settings, settings_.host);
  Engine& engine = keeper.running();
  Opponent opponent{
      .settings = settings,
      .strategy = open_option(engine, "Strategy", "combo"),
      .skill = open_option(engine, "Skill", "spin"),
      .lines = open_option(engine, "MultiPV", "spin"),
      .reads_tables = engine.option("TablePath") != nullptr && !settings.sets_option("TablePath"),
      .learns_rules = settings.send_moves || engine.option("VariantFile") != nullptr};
  std::string lack;
  const PlayedVariant* playable = nullptr;
  for (const PlayedVariant& variant : settings_.variants) {
    try {
      variant_options(engine, variant);
      opponent.variants.push_back(variant.name());
      if (playable == nullptr || variant.name() == settings_.first_variant) playable = &variant;
    } catch (const LaunchError& error) {
      lack = error.what();
    }
  }
  if (playable == nullptr) throw LaunchError(lack);
  if (!settings.options.empty()) warn_of_refused_options(engine, *playable);
  return opponent;
}

PageJson PlayService::offers() const {
  PageJson view = {{"first", settings_.first_variant},
                   {"engines", PageJson::array()},
                   {"mapped", PageJson::array()}};
  for (const PlayedVariant& variant : settings_.variants) {
    view["variants"].push_back(variant_view(*variant.rules()));
    if (has_map(*variant.rules())) view["mapped"].push_back(variant.name());
  }
  for (const Opponent& opponent : opponents_) {
    PageJson offer = {{"name", opponent.settings.name},
                      {"variants", opponent.variants},
                      {"timed", !has_own_limits(opponent.settings)}};
    if (const auto& strategy = opponent.strategy) {
      offer["strategy"] = {{"choices", strategy->choices}, {"usual", strategy->default_value}};
    }
    if (const auto& skill = opponent.skill) {
      offer["skill"] = {
          {"min", *skill->min},
          {"max", *skill->max},
          {"usual", protocol::parse_integer(skill->default_value).value_or(*skill->max)}};
    }
    view["engines"].push_back(std::move(offer));
  }
  return view;
}

PageJson PlayService::position(const PageJson& request) {
  const ShelvedVariant variant = variants_.named(text_field(request, "variant"));
  const VariantPtr& rules = variant.played.rules();
  PageJson view = position_view(variant.keyed(), tables_.of(rules), request);
  view["engines"] = PageJson::array();
  for (std::size_t place = 0; place < opponents_.size(); ++place) {
    if (opponents_[place].plays(variant)) view["engines"].push_back(place);
  }
  return view;
}

PageJson PlayService::map(const PageJson& request) {
  const KeyedVariant variant = variants_.named(text_field(request, "variant")).keyed();
  return map_view(variant, tables_.of(variant.rules));
}

PageJson PlayService::read(const PageJson& request) {
  return pasted_view(
      request, [&](const std::string& name) { return variants_.named(name).keyed(); },
      [&](const Definition& rules) { return variants_.with_rules(rules).keyed(); });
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
  // Only our `perfect` strategy needs tables. Other engines might use them without being asked.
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

PlayService::Question PlayService::question_of(const PageJson& request) {
  if (opponents_.empty()) throw Refusal(Refusal::bad, "the server has no engine");
  const auto place = number_field(request, "engine", 0, std::ssize(opponents_) - 1).value_or(0);
  const ShelvedVariant variant = variants_.named(text_field(request, "variant"));
  Game game = requested_game(variant.played.rules(), request);
  if (game.over()) throw Refusal(Refusal::bad, "the game is over");
  if (!variant.is_offered() && !opponents_[place].plays(variant)) {
    throw Refusal(Refusal::bad,
                  "the engine has no option VariantFile, so it cannot load these rules");
  }
  EngineSettings engine = engine_for(opponents_[place], request);
  const GameClock clock(engine.limits);
  protocol::Go go = go_command({clock, clock}, static_cast<int>(game.position().side));
  const std::string among = text_field(request, "among");
  for (const std::string_view move : split_at(among)) {
    go.searchmoves.push_back(to_text(game.variant().board, requested_move(game, move)));
  }
  return {.opponent = static_cast<std::size_t>(place),
          .engine = std::move(engine),
          .variant = variant.played,
          .game = std::move(game),
          .go = std::move(go),
          .allowance = clock.allowance() + grace_for_a_move};
}

void PlayService::consult(const Question& question,
                          const std::function<void(Engine&, std::string& complaint)>& work) {
  const auto& [opponent, engine, variant, game, go, allowance] = question;
  const std::string key = page_text(
      PageJson::array({opponent, variant.name(), variant.file().string(), engine.options}));
  const std::string name = printable(engine.name);
  std::string complaint;
  const auto failure = [&](const std::exception& error) {
    return Refusal(Refusal::engine,
                   fmt::format("{}: {}", name, complaint.empty() ? error.what() : complaint),
                   "engine", name);
  };
  try {
    if (!pool_.lend(key, engine, variant, game, [&](Engine& lent) { work(lent, complaint); })) {
      throw Refusal(Refusal::busy, "every engine is busy; try again in a moment");
    }
  } catch (const RulesError& error) {
    throw failure(error);
  } catch (const EngineFault& error) {
    throw failure(error);
  } catch (const LaunchError& error) {
    throw failure(error);
  }
}

PageJson PlayService::engine_move(const PageJson& request) {
  PageJson one_line = request;
  one_line["lines"] = 1;
  PageJson thought;
  analysis(one_line)([&](const PageJson& update) {
    thought = update;
    return true;
  });
  PageJson view = thought["lines"][0];
  thought.erase("lines");
  view.update(thought);
  return view;
}

std::function<void(const AnalysisSink&)> PlayService::analysis(const PageJson& request) {
  Question question = question_of(request);
  const auto wanted = number_field(request, "lines", 1, analysed_lines).value_or(analysed_lines);
  if (const auto& lines = opponents_[question.opponent].lines) {
    const auto count = std::max(*lines->min, std::min(wanted, *lines->max));
    question.engine.options.emplace_back(lines->name, std::to_string(count));
  }
  return [this, question = std::move(question)](const AnalysisSink& sink) {
    consult(question, [&](Engine& engine, std::string& complaint) {
      analyse(engine, question.game, question.go, question.allowance, sink, complaint);
    });
  };
}

}  // namespace tiaojia::arena
