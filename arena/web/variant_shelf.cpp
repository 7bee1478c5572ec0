#include "arena/web/variant_shelf.hpp"

#include <fmt/format.h>

#include "arena/base/unicode.hpp"
#include "arena/model/stored_rules.hpp"
#include "arena/store/store.hpp"
#include "engine/views/page_json.hpp"

namespace tiaojia::arena {
namespace {

constexpr std::string_view stored_prefix = "stored/";

}  // namespace

std::map<RowId, VariantRecord> VariantShelf::stored_variants() const {
  if (!exists(settings_.database)) return {};
  auto variants = Store(settings_.database, Store::Mode::existing).variants();
  std::erase_if(variants, [](const auto& entry) { return entry.second.definition.empty(); });
  return variants;
}

ShelvedVariant VariantShelf::named(const std::string& key) {
  const auto& offered = settings_.variants;
  auto found = std::ranges::find(offered, key, &PlayedVariant::name);
  if (found == offered.end()) {
    found = std::ranges::find_if(offered, [&](const auto& each) { return each.answers_to(key); });
  }
  if (found != offered.end()) return {found->name(), *found};
  const bool stored = key.starts_with(stored_prefix);
  const std::string label = key.substr(stored ? stored_prefix.size() : 0);
  if (stored) {
    for (const auto& [id, record] : stored_variants()) {
      if (record.label == label) return with_rules(*stored_rules(record.definition));
    }
  }
  refuse_variant(label);
}

ShelvedVariant VariantShelf::with_rules(const Definition& rules) {
  const std::string fingerprint = variant_record(rules).fingerprint;
  for (const PlayedVariant& offered : settings_.variants) {
    if (offered.name() == rules.name && variant_record(*offered.rules()).fingerprint == fingerprint)
      return {offered.name(), offered};
  }
  for (const auto& [id, record] : stored_variants()) {
    if (record.name != rules.name || record.fingerprint != fingerprint) continue;
    const std::scoped_lock lock(mutex_);
    return {std::string(stored_prefix) + record.label,
            stored_.try_emplace(record.definition, stored_rules(record.definition)).first->second};
  }
  const std::string shown = printable(rules.name, 80);
  throw Refusal(Refusal::bad,
                fmt::format("these rules of '{}' are not known here; import the game first", shown),
                "rules", shown);
}

}  // namespace tiaojia::arena
