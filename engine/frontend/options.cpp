#include "engine/frontend/options.hpp"

#include <fmt/format.h>

#include "engine/rules/catalog.hpp"
#include "engine/support/text.hpp"
#include "protocol/words.hpp"

namespace tiaojia {
namespace {

constexpr int max_threads = TIAOJIA_MAX_THREADS;
constexpr int max_hash_megabytes = sizeof(void*) == 4 ? 1024 : 65536;

struct Option {
  protocol::OptionDeclaration declaration;
  std::function<void(Engine&, const std::string&)> set;
};

Option spin(const std::string& name, std::int64_t usual, std::int64_t min, std::int64_t max,
            const std::function<void(Engine&, std::int64_t)>& set) {
  return {
      {name, "spin", std::to_string(usual), min, max},
      [=](Engine& engine, const std::string& text) {
        const auto value = protocol::parse_integer(text);
        if (!value || *value < min || *value > max) {
          throw std::invalid_argument(fmt::format("{} must be a whole number from {} to {}, not {}",
                                                  name, min, max, excerpt(text)));
        }
        set(engine, *value);
      }};
}

Option search_setting(const std::string& name, int SearchSettings::* field, int min, int max) {
  return spin(name, SearchSettings{}.*field, min, max, [=](Engine& engine, std::int64_t value) {
    engine.change_settings(
        [&](SearchSettings& settings) { settings.*field = static_cast<int>(value); });
  });
}

Option path(const std::string& name, void (Engine::*set)(const std::string&)) {
  return {{name, "string"}, [=](Engine& engine, const std::string& text) {
            (engine.*set)(text == "<empty>" ? "" : text);
          }};
}

Option combo(const std::string& name, std::string_view usual, std::vector<std::string> choices,
             void (Engine::*choose)(std::string_view)) {
  return {{name, "combo", std::string(usual), {}, {}, std::move(choices)},
          [=](Engine& engine, const std::string& text) {
            if (text.empty()) throw std::invalid_argument(name + " needs a value");
            (engine.*choose)(text);
          }};
}

void set_ponder(Engine& engine, const std::string& text) {
  const std::string word = lower_case(text);
  if (word != "true" && word != "false")
    throw std::invalid_argument("Ponder must be true or false, not " + excerpt(text));
  engine.announces_ponder_move = word == "true";
}

std::vector<Option> options_of(const Engine& engine) {
  std::vector<std::string> variants = builtin_names();
  const std::string& variant = engine.variant_name();
  if (std::ranges::count(variants, variant) == 0) variants.push_back(variant);
  std::vector<std::string> names;
  for (const StrategyEntry& entry : strategies()) names.emplace_back(entry.name);
  return {
      combo("Variant", variant, variants, &Engine::choose_variant),
      combo("UCI_Variant", variant, variants, &Engine::choose_variant),
      path("VariantFile", &Engine::set_variant_file),
      combo("Strategy", engine.strategy_name(), names, &Engine::choose_strategy),
      search_setting("Skill", &SearchSettings::skill, 0, full_skill),
      search_setting("Hash", &SearchSettings::hash_megabytes, 1, max_hash_megabytes),
      search_setting("Threads", &SearchSettings::threads, 1, max_threads),
      search_setting("MultiPV", &SearchSettings::lines, 1, 256),
      {{"Ponder", "check", "false"}, set_ponder},
      spin("MoveOverhead", Engine::usual_move_overhead_ms, 0, 10000,
           [](Engine& target, std::int64_t value) { target.move_overhead_ms = value; }),
      spin("Seed", 0, 0, std::numeric_limits<std::int32_t>::max(), &Engine::set_seed),
      path("TablePath", &Engine::set_table_folder),
      path("EvalFile", &Engine::set_network_file),
  };
}

}  // namespace

std::vector<protocol::OptionDeclaration> declared_options(const Engine& engine,
                                                          protocol::Dialect dialect) {
  std::vector<protocol::OptionDeclaration> declarations;
  for (const Option& option : options_of(engine)) {
    if (dialect == protocol::Dialect::uci || !option.declaration.name.starts_with("UCI_")) {
      declarations.push_back(option.declaration);
    }
  }
  return declarations;
}

void set_option(Engine& engine, std::string_view name, const std::string& value) {
  for (const Option& option : options_of(engine)) {
    if (!protocol::same_ignoring_case(option.declaration.name, name)) continue;
    option.set(engine, value);
    return;
  }
  throw std::invalid_argument("unknown option " + excerpt(name));
}

}  // namespace tiaojia
