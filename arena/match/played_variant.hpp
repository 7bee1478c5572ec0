#pragma once

#include <filesystem>
#include <memory>

#include "arena/match/arbiter.hpp"
#include "engine/rules/variant.hpp"

namespace tiaojia::arena {

struct RefereeProgram;

/// A variant as it is refereed, and as engines are told of it.
class PlayedVariant {
 public:
  /// Rules that are not built in are written to a temporary file, which lives as long as any copy
  /// of this object. So engines read the referee's rules even if the user's file changes.
  explicit PlayedVariant(VariantPtr rules);

  explicit PlayedVariant(std::shared_ptr<const RefereeProgram> referee)
      : referee_(std::move(referee)) {}

  /// One of these two is null.
  const VariantPtr& rules() const { return rules_; }
  const std::shared_ptr<const RefereeProgram>& referee() const { return referee_; }

  const std::string& name() const;
  /// What an engine's option Variant is set to.
  const std::string& option_value() const;
  bool answers_to(std::string_view name) const;
  /// With a referee this starts a process, and may throw RefereeFault.
  std::unique_ptr<Arbiter> arbiter() const;
  /// For the option VariantFile; empty for a built-in variant.
  std::filesystem::path file() const { return file_ ? *file_ : std::filesystem::path(); }

  /// The temporary files of all variants that exist now.
  static std::vector<std::filesystem::path> files_in_use();

  bool operator==(const PlayedVariant&) const = default;

 private:
  VariantPtr rules_;
  std::shared_ptr<const RefereeProgram> referee_;
  std::shared_ptr<const std::filesystem::path> file_;
};

}  // namespace tiaojia::arena
