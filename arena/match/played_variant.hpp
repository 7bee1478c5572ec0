#pragma once

#include <filesystem>
#include <memory>

#include "arena/store/records.hpp"
#include "engine/rules/variant.hpp"

namespace tiaojia::arena {

/// A variant as engines are told of it.
class PlayedVariant {
 public:
  /// Rules that are not built in go to a temporary file, which lasts as long as any copy of this.
  /// So every engine reads the referee's rules, whatever becomes of the user's own file.
  explicit PlayedVariant(VariantPtr rules);

  const VariantPtr& rules() const { return rules_; }
  const std::string& name() const { return rules_->name; }
  /// For the option VariantFile; empty for a built-in variant.
  std::filesystem::path file() const { return file_ ? *file_ : std::filesystem::path(); }

 private:
  VariantPtr rules_;
  std::shared_ptr<const std::filesystem::path> file_;
};

/// The variant as the database keeps it. Stored fingerprints must go on matching.
VariantRecord variant_record(const Definition& variant);

}  // namespace tiaojia::arena
