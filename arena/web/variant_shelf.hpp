#pragma once

#include <map>
#include <mutex>

#include "arena/web/serve.hpp"
#include "engine/views/requests.hpp"

namespace tiaojia::arena {

struct ShelvedVariant {
  /// What a request calls it: an offered variant's name, or `stored/LABEL` for the database's.
  std::string key;
  PlayedVariant played;

  bool is_offered() const { return key == played.name(); }
  KeyedVariant keyed() const { return {key, played.rules()}; }
};

/// The variants that can be played on the page: those on offer, and those of stored games, which
/// may have other rules under the same name. Any thread may call it. A miss throws Refusal.
class VariantShelf {
 public:
  explicit VariantShelf(const ServeSettings& settings) : settings_(settings) {}

  /// By its key, or by a title or alias.
  ShelvedVariant named(const std::string& key);
  ShelvedVariant with_rules(const Definition& rules);

 private:
  std::map<RowId, VariantRecord> stored_variants() const;

  const ServeSettings& settings_;
  std::mutex mutex_;
  std::map<std::string, PlayedVariant> stored_;  ///< By definition.
};

}  // namespace tiaojia::arena
