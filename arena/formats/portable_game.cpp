#include "arena/formats/portable_game.hpp"

#include <algorithm>
#include <charconv>
#include <functional>
#include <vector>

#include "arena/base/words.hpp"
#include "arena/model/public_detail.hpp"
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

std::string_view builtin_name(std::string_view title) {
  for (const auto& [definition, text, fingerprint] : builtin_variants()) {
    if (answers_to(definition, title)) return definition.name;
  }
  return {};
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

std::string tag_value(const GameRecord& game, const std::string& name) {
  const auto tag = std::ranges::find(game.tags, name, &NamedValues::value_type::first);
  return tag == game.tags.end() ? "" : tag->second;
}

void disown_standings(GameRecord& game) {
  if (std::ranges::count(game.tags, no_standings_tag) == 0) game.tags.push_back(no_standings_tag);
}

PortableGame portable_game(GameRecord game, const EventRecord& event, const VariantRecord& variant,
                           const PlayerRecord& p1, const PlayerRecord& p2, bool with_private) {
  if (!with_private) game.detail = public_detail(game.reason, game.detail);
  if (!event.pairings.empty() || std::ranges::any_of(event.players, &Participant::withdrawn))
    disown_standings(game);
  for (const auto& [tag, player] : {std::pair{version_tags[0], &p1}, {version_tags[1], &p2}}) {
    if (!player->version.empty() && tag_value(game, tag).empty())
      game.tags.emplace_back(tag, player->version);
  }
  const auto identity = [&](const auto& record) {
    const std::string& label = record.label.empty() ? record.name : record.label;
    const bool shows_name = with_private || label.starts_with(record.name + '#');
    return Identity{label, shows_name ? record.name : label, record.fingerprint};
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
