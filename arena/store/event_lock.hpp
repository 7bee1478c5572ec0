#pragma once

#include "arena/store/store.hpp"

namespace tiaojia::arena {

/// An exclusive lock on an event. The kernel releases it however the arena exits. It must not
/// outlive the store.
class EventLock {
 public:
  /// Throws if another arena is playing the event.
  EventLock(Store& store, const EventRecord& event);
  ~EventLock();
  EventLock(const EventLock&) = delete;
  EventLock& operator=(const EventLock&) = delete;

 private:
  int descriptor_;
};

/// Whether some arena is playing the event now.
bool is_being_played(Store& store, RowId event);

}  // namespace tiaojia::arena
