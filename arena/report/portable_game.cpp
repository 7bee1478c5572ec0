#include "arena/report/portable_game.hpp"

#include <map>

#include "engine/rules/catalog.hpp"
#include "engine/rules/variant_file.hpp"

namespace tiaojia::arena {

std::string_view builtin_rules(const std::string& name) {
  static const auto definitions = [] {
    std::map<std::string, std::string> all;
    for (const std::string& each : builtin_names()) all[each] = to_toml(builtin_definition(each));
    return all;
  }();
  const auto found = definitions.find(name);
  return found == definitions.end() ? std::string_view() : found->second;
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
