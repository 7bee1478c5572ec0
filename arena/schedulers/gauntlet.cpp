#include <fmt/format.h>

#include "arena/base/errors.hpp"
#include "arena/schedulers/fixed_scheduler.hpp"
#include "arena/schedulers/formats.hpp"

namespace tiaojia::arena {
namespace {

std::int64_t gauntlet_rounds(const EventSpec& spec, std::optional<std::int64_t> asked) {
  if (spec.format.seeds >= std::ssize(spec.players))
    throw UsageError(fmt::format("-seeds {} leaves no opponent among {} players", spec.format.seeds,
                                 spec.players.size()));
  return rounds_or(spec, asked, 1);
}

std::unique_ptr<Scheduler> gauntlet_scheduler(EventRecord& event, const History&) {
  const Opponents seeds_meet_others = {
      [](int seeds, int others) { return std::int64_t{seeds} * others; },
      [](std::int64_t index, int seeds) {
        return std::pair<int, int>(index % seeds, seeds + index / seeds);
      }};
  return std::make_unique<FixedScheduler>(event, seeds_meet_others);
}

}  // namespace

EventFormat gauntlet_format() {
  return {.name = "gauntlet",
          .title = "Gauntlet",
          .flags = {"seeds", "shard", "sprt"},
          .leaders = [](const Format& format) { return format.seeds; },
          .rounds = gauntlet_rounds,
          .scheduler = gauntlet_scheduler};
}

}  // namespace tiaojia::arena
