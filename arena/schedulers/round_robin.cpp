#include <cmath>

#include "arena/schedulers/fixed_scheduler.hpp"
#include "arena/schedulers/formats.hpp"

namespace tiaojia::arena {
namespace {

std::int64_t all_pairings(int seeds, int others) {
  const std::int64_t players = seeds + others;
  return players * (players - 1) / 2;
}

std::pair<int, int> round_robin_pairing(std::int64_t index, int /*seeds*/) {
  const auto later = static_cast<int>((1 + std::sqrt(1 + 8.0 * index)) / 2);
  return {index - all_pairings(0, later), later};
}

}  // namespace

EventFormat round_robin_format() {
  return {.name = "roundrobin",
          .title = "Round robin",
          .flags = {"shard", "sprt"},
          .rounds = [](const EventSpec& spec, auto asked) { return rounds_or(spec, asked, 1); },
          .scheduler =
              [](EventRecord& event, const History&) {
                return std::make_unique<FixedScheduler>(
                    event, Opponents{all_pairings, round_robin_pairing});
              }};
}

}  // namespace tiaojia::arena
