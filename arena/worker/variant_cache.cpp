#include "arena/worker/variant_cache.hpp"

#include "arena/base/errors.hpp"
#include "arena/base/unicode.hpp"
#include "arena/match/program_arbiter.hpp"
#include "arena/model/stored_rules.hpp"
#include "arena/worker/table_arbiter.hpp"

namespace tiaojia::arena {

const PlayedVariant& VariantCache::played(const EventVariant& variant, const FileWatch* watch) {
  const std::scoped_lock lock(mutex_);
  if (const auto known = played_.find(variant.name); known != played_.end()) return known->second;
  if (variant.referee) {
    const auto program = std::make_shared<const RefereeProgram>(
        try_referee(variant.referee->engine, make_host_, watch));
    return played_.try_emplace(variant.name, program).first->second;
  }
  const VariantPtr rules = stored_rules(variant.definition);
  if (!rules) throw Damaged("the rules of " + printable(variant.label) + " are missing");
  return played_.try_emplace(variant.name, rules).first->second;
}

const Tablebase& VariantCache::tables(const EventVariant& variant,
                                      const std::filesystem::path& folder) {
  const VariantPtr& rules = played(variant).rules();
  const std::scoped_lock lock(mutex_);
  return tables_.try_emplace(variant.name, rules, folder).first->second;
}

std::unique_ptr<Arbiter> VariantCache::arbiter(const EventSpec& spec, const EventVariant& variant) {
  if (!spec.tables.any()) return played(variant).arbiter();
  return std::make_unique<TableArbiter>(played(variant).rules(),
                                        tables(variant, spec.session.table_folder), spec.tables);
}

}  // namespace tiaojia::arena
