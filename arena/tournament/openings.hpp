#pragma once

#include <cstdint>

#include "arena/model/event_settings.hpp"
#include "arena/tournament/book.hpp"

namespace tiaojia::arena {

/// One variant's openings in an event. A resume and every shard must get the same ones, in every
/// release.
class Openings {
 public:
  /// With an empty book they are random. The book must outlive this.
  Openings(const std::string& variant, const Book& book, const OpeningSettings& settings,
           std::uint64_t seed);

  /// From 0. A book that runs out starts again. Random ones are played out on the arbiter.
  std::string at(std::int64_t index, Arbiter& game) const;

 private:
  const Book& book_;
  std::vector<int> order_;
  OpeningSettings settings_;
  std::uint64_t seed_;
};

}  // namespace tiaojia::arena
