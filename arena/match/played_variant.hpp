#pragma once

#include <filesystem>
#include <memory>

#include "arena/match/arbiter.hpp"
#include "engine/rules/variant.hpp"

namespace tiaojia::arena {

/// A variant as it is refereed, and as engines are told of it.
class PlayedVariant {
 public:
  /// Rules that are not built in go to a temporary file, which lasts as long as any copy of this.
  /// So every engine reads the referee's rules, whatever becomes of the user's own file.
  explicit PlayedVariant(VariantPtr rules);

  const VariantPtr& rules() const { return rules_; }
  const std::string& name() const { return rules_->name; }
  std::unique_ptr<Arbiter> arbiter() const;
  /// For the option VariantFile; empty for a built-in variant.
  std::filesystem::path file() const { return file_ ? *file_ : std::filesystem::path(); }

 private:
  VariantPtr rules_;
  std::shared_ptr<const std::filesystem::path> file_;
};

}  // namespace tiaojia::arena
