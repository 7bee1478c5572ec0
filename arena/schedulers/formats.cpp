#include "arena/schedulers/formats.hpp"

#include <algorithm>

#include "arena/base/errors.hpp"
#include "arena/base/unicode.hpp"
#include "arena/base/words.hpp"

// Each NAME.cpp of this folder defines NAME_format().
#define TIAOJIA_FORMATS(FORMAT) \
  FORMAT(round_robin)           \
  FORMAT(gauntlet)              \
  FORMAT(swiss)                 \
  FORMAT(knockout)              \
  FORMAT(placement)             \
  FORMAT(spsa)                  \
  FORMAT(exam)

namespace tiaojia::arena {

#define TIAOJIA_DECLARE(name) EventFormat name##_format();
TIAOJIA_FORMATS(TIAOJIA_DECLARE)

std::vector<EventFormat>& formats() {
#define TIAOJIA_LIST(name) name##_format(),
  static std::vector<EventFormat> all = {TIAOJIA_FORMATS(TIAOJIA_LIST)};
  return all;
}

const EventFormat& format_of(const PlaySettings& play) {
  const auto found = std::ranges::find(formats(), play.format.kind, &EventFormat::name);
  if (found == formats().end())
    throw Damaged("it holds an event of the unknown format " + printable(play.format.kind));
  return *found;
}

std::int64_t rounds_or(const EventSpec& spec, std::optional<std::int64_t> asked,
                       std::int64_t default_rounds) {
  return asked.value_or(spec.stages.empty() ? default_rounds : spec.rounds());
}

std::string Scheduler::size_text() const {
  return counted(event.rounds(), "round") + ", " + counted(planned_games({}), "game");
}

}  // namespace tiaojia::arena
