#pragma once

#include <cstdint>

#include "arena/settings/run_settings.hpp"
#include "arena/tournament/book.hpp"

namespace tiaojia::arena {

/// One variant's openings in an event. A resume and every shard must get the same ones, in every
/// release.
class Openings {
 public:
  /// With an empty book they are random.
  Openings(VariantPtr variant, Book book, const OpeningSettings& settings, std::uint64_t seed);

  /// From 0. A book that runs out starts again.
  Position at(std::int64_t index) const;

 private:
  VariantPtr variant_;
  Book book_;
  OpeningSettings settings_;
  std::uint64_t seed_;
};

}  // namespace tiaojia::arena
