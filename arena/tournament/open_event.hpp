#pragma once

#include <memory>
#include <string>

#include "arena/store/event_lock.hpp"
#include "arena/tournament/draw.hpp"
#include "arena/tournament/preflight.hpp"
#include "arena/tournament/ready_event.hpp"
#include "arena/tournament/tuning.hpp"

namespace tiaojia::arena {

/// An event that is stored and locked. Only the thread that stores may see more than its base.
struct OpenEvent : ReadyEvent {
  std::unique_ptr<Store> store{};
  std::unique_ptr<EventLock> lock{};
  std::optional<Draw> draw{};          ///< Of a drawn format, once it has a pairer.
  std::optional<TuningPath> tuning{};  ///< Of a tuning, likewise.

  std::unique_ptr<Pairer> pairer();
  /// Within the transaction that stores the games which led to them.
  void save_new_meetings();
};

/// For `run`: a new event, or the stored one of that name, extended if more is asked for.
/// Nothing is stored unless the players start.
OpenEvent open_event(RunSettings settings, const std::filesystem::path& database,
                     const HostMaker& make_host);

struct Resubmission {
  std::string player;           ///< Its label.
  std::vector<Directive> keys;  ///< What changes besides its files' contents.
};

/// For `resume` and `replace`: the event as the database holds it.
OpenEvent reopen_event(const std::filesystem::path& database, const std::string& name,
                       const SessionSettings& session, const HostMaker& make_host,
                       const std::optional<Resubmission>& resubmission = {});

}  // namespace tiaojia::arena
