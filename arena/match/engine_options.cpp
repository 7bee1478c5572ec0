#include "arena/match/engine_options.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <limits>

#include "arena/base/unicode.hpp"
#include "arena/base/words.hpp"
#include "engine/rules/catalog.hpp"
#include "engine/support/text.hpp"
#include "protocol/words.hpp"

namespace tiaojia::arena {
namespace {

/// The near match if there is one, and otherwise all the names.
std::string hint_among(std::string_view word, const std::vector<std::string>& names) {
  std::string hint = did_you_mean(word, names);
  if (hint.empty() && !names.empty()) hint = fmt::format("; it has {}", fmt::join(names, ", "));
  return printable(hint, 400);
}

/// Empty if the declaration allows the value.
std::string objection_to(std::string_view value, const protocol::OptionDeclaration& option) {
  const auto is_value = [&](std::string_view text) { return same_ignoring_case(text, value); };
  if (option.type == "check" && !is_value("true") && !is_value("false")) {
    return "; it takes true or false";
  }

  if (option.type == "combo" && !option.choices.empty() &&
      std::ranges::none_of(option.choices, is_value)) {
    return hint_among(value, option.choices);
  }
  if (option.type != "spin") return "";
  const auto number = protocol::parse_integer(value);
  // Some engines take fractions for tuning, so only what is plainly wrong is refused.
  const bool fraction = value.find('.') != std::string_view::npos;
  if (!number) return fraction ? "" : "; it takes a number";
  if (option.min && *number < *option.min) return fmt::format("; the least is {}", *option.min);
  if (option.max && *number > *option.max) return fmt::format("; the most is {}", *option.max);
  return "";
}

}  // namespace

void check_options(const Engine& engine) {
  for (const auto& [name, value] : engine.settings().options) {
    const auto* declared = engine.option(name);
    if (declared == nullptr) {
      std::vector<std::string> names;
      for (const auto& other : engine.options()) names.push_back(other.name);
      throw LaunchError(
          fmt::format("has no option {}{}", printable(name), hint_among(name, names)));
    }
    if (const std::string objection = objection_to(trimmed(value), *declared); !objection.empty()) {
      throw LaunchError(
          fmt::format("does not take {}={}{}", printable(name), printable(value, 80), objection));
    }
  }
}

std::string option_lines(const Engine& engine) {
  std::string lines;
  for (const auto& [name, value] : engine.settings().options) {
    const auto& declared = *engine.option(name);
    if (declared.type != "button") {
      lines += protocol::to_line_with_value({declared.name, value}) + '\n';
    } else if (std::ranges::count(std::array{"false", "off", "no", "0"}, lower_case(value)) == 0) {
      lines += protocol::to_line(protocol::SetOption{declared.name, ""}) + '\n';
    }
  }
  return lines;
}

std::vector<protocol::SetOption> variant_options(const Engine& engine,
                                                 const PlayedVariant& variant) {
  std::vector<protocol::SetOption> commands;
  const auto* file = engine.option("VariantFile");
  const bool by_file = file != nullptr && !variant.file().empty();
  if (by_file) commands.push_back({file->name, variant.file()});
  const auto* choice = engine.variant_option();
  if (choice == nullptr || engine.settings().sets_option(choice->name)) return commands;
  std::string name = variant.option_value();
  if (!by_file && !choice->choices.empty() && std::ranges::count(choice->choices, name) == 0) {
    const auto known = std::ranges::find_if(
        choice->choices, [&](const std::string& spelling) { return variant.answers_to(spelling); });
    if (known == choice->choices.end()) {
      // A referee's name for its game is the user's choice, and need not be the engine's.
      if (variant.referee()) return commands;
      throw LaunchError(fmt::format("does not play {}{}", name,
                                    variant.file().empty() ? hint_among(name, choice->choices)
                                                           : ", and has no option VariantFile"));
    }
    name = *known;
  }
  commands.push_back({choice->name, name});
  return commands;
}

void set_game_options(Engine& engine, const NamedValues& options) {
  const auto is_ready = [](const protocol::Reply& reply) {
    return std::holds_alternative<protocol::ReadyOk>(reply);
  };
  for (const auto& [name, value] : options) {
    const auto* declared = engine.option(name);
    if (declared == nullptr) continue;
    const std::string line = protocol::to_line(protocol::SetOption{declared->name, value});
    if (!engine.exchange(line + "\nisready\n", engine.settings().limits.timeout, is_ready))
      throw engine.stall("no readyok after " + line);
  }
}

std::string lack_of_variant(const Engine& engine, const PlayedVariant& variant) {
  const auto* choice = engine.variant_option();
  if (choice == nullptr || engine.settings().sets_option(choice->name) ||
      !variant_options(engine, variant).empty())
    return "";
  return printable(
      fmt::format("has no variant {}, so it plays by its default, {}; option.{}= changes that",
                  variant.option_value(), choice->default_value, choice->name));
}

std::optional<protocol::SetOption> seed_option(const Engine& engine, std::uint64_t seed) {
  const auto* declared = engine.option("Seed");
  if (declared == nullptr || engine.settings().sets_option("Seed")) return std::nullopt;
  constexpr std::int64_t widest = std::numeric_limits<std::int32_t>::max();
  // Avoid zero, which many engines take to mean a random seed.
  const std::int64_t most = std::clamp<std::int64_t>(declared->max.value_or(widest), 0, widest);
  const std::int64_t least = std::min(std::max<std::int64_t>(declared->min.value_or(1), 1), most);
  return protocol::SetOption{declared->name, std::to_string(least + seed % (most - least + 1))};
}

}  // namespace tiaojia::arena
