#include "arena/formats/portable_game.hpp"

#include <algorithm>
#include <charconv>
#include <functional>
#include <map>
#include <vector>

#include "arena/base/words.hpp"
#include "engine/rules/catalog.hpp"
#include "engine/rules/variant_file.hpp"
#include "engine/support/random.hpp"

namespace tiaojia::arena {
namespace {

struct BuiltinVariant {
  Definition definition;
  std::string text;
  std::string fingerprint;
};

const std::vector<BuiltinVariant>& builtin_variants() {
  static const auto variants = [] {
    std::vector<BuiltinVariant> all;
    for (const std::string& name : builtin_names()) {
      const Definition definition = builtin_definition(name);
      all.push_back({definition, to_toml(definition), variant_record(definition).fingerprint});
    }
    return all;
  }();
  return variants;
}

}  // namespace

std::string_view builtin_rules(const std::string& name) {
  for (const auto& [definition, text, fingerprint] : builtin_variants()) {
    if (definition.name == name) return text;
  }
  return {};
}

std::string foreign_variant_name(std::string_view text) {
  std::string name = lower_case(text);
  if (name.empty() || name == "chess" || name == "normal" || name == "from position") {
    return "standard";
  }
  for (const auto& [definition, rules, fingerprint] : builtin_variants()) {
    if (answers_to(definition, text)) return definition.name;
  }
  return name;
}

EndReason foreign_end_reason(std::string_view text) {
  using enum EndReason;
  static const std::map<std::string, EndReason> reasons = {{"time", time},
                                                           {"time forfeit", time},
                                                           {"timeout", time},
                                                           {"time out", time},
                                                           {"illegal", illegal_move},
                                                           {"illegal move", illegal_move},
                                                           {"rules infraction", illegal_move},
                                                           {"abandoned", crash},
                                                           {"crash", crash},
                                                           {"disconnect", crash},
                                                           {"disconnected", crash},
                                                           {"stall", stall},
                                                           {"stalled connection", stall},
                                                           {"unresponsive", stall},
                                                           {"adjudication", adjudication},
                                                           {"adjudicated", adjudication}};
  const std::string words = lower_case(trimmed(text));
  if (words.ends_with(" on time")) return time;
  const auto known = reasons.find(words);
  return known == reasons.end() ? unknown : known->second;
}

std::string definition_of(const PortableGame& game) {
  if (!game.rules.empty()) return game.rules;
  for (const auto& [definition, text, fingerprint] : builtin_variants()) {
    if (definition.name == game.variant.name && fingerprint == game.variant.fingerprint)
      return text;
  }
  return "";
}

std::int64_t parse_ordinal(std::string_view text) {
  // Ratings join a pair's number and its event's id in 64 bits.
  constexpr std::int64_t limit = std::int64_t{1} << 40;
  text = trimmed(text);
  if (text.ends_with(".0")) text.remove_suffix(2);  // As pandas writes a column with gaps.
  const char* const first = text.data();
  std::int64_t number = 0;
  const bool whole = std::from_chars(first, first + text.size(), number).ptr == first + text.size();
  return whole && number > 0 && number < limit ? number : 0;
}

std::uint64_t text_key(std::string_view first, std::string_view second) {
  const std::hash<std::string_view> hash;
  return std::max<std::uint64_t>(1, scramble(hash(first)) + (second.empty() ? 0 : hash(second)));
}

PortableGame portable_game(GameRecord game, const EventRecord& event, const VariantRecord& variant,
                           const PlayerRecord& p1, const PlayerRecord& p2) {
  const auto identity = [](const auto& record) {
    return Identity{record.label.empty() ? record.name : record.label, record.name,
                    record.fingerprint};
  };
  const bool implied =
      variant.definition.empty() || variant.definition == builtin_rules(variant.name);
  return {.event = event.name,
          .event_uid = event.uid,
          .variant = identity(variant),
          .rules = implied ? "" : variant.definition,
          .p1 = identity(p1),
          .p2 = identity(p2),
          .record = std::move(game)};
}

}  // namespace tiaojia::arena
