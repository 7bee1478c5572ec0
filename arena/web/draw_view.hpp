#pragma once

#include "arena/store/store.hpp"
#include "arena/tournament/event_plan.hpp"
#include "arena/web/page_json.hpp"

namespace tiaojia::arena {

/// For each round of a Swiss or a knockout, who met whom and what they scored. A withdrawn player
/// has no name in it.
PageJson rounds_view(Store& store, const EventRecord& event, const EventPlan& plan);

}  // namespace tiaojia::arena
