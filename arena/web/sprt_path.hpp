#pragma once

#include "arena/store/store.hpp"
#include "arena/web/page_json.hpp"

namespace tiaojia::arena {

/// An event's test, with its log-likelihood ratio at up to 400 moments. The event must have one.
PageJson sprt_view(Store& store, const EventRecord& event);

}  // namespace tiaojia::arena
