#pragma once

#include <memory>
#include <string>
#include <vector>

#include "arena/store/event_lock.hpp"
#include "arena/tournament/event_plan.hpp"
#include "arena/tournament/preflight.hpp"
#include "engine/solver/tablebase.hpp"

namespace tiaojia::arena {

/// An event that is stored, locked and ready to be played.
struct OpenEvent {
  std::unique_ptr<Store> store;
  std::unique_ptr<EventLock> lock{};
  EventRecord record{};
  EventPlan plan{};
  SessionSettings session{};
  /// These four go by places in the plan's lists.
  std::vector<PlayerRecord> players{};
  std::vector<VariantRecord> variants{};
  std::vector<bool> absent{};  ///< Broken now, and passed over by -skip-broken.
  std::vector<std::unique_ptr<Tablebase>> tables{};  ///< Null where none adjudicates.
  Words notes{};

  Shard shard() const { return session.shard.value_or(Shard{}); }
};

/// For `run`: a new event, or the stored one of that name, extended if more is asked for.
/// Nothing is stored unless the players start.
OpenEvent open_event(RunSettings settings, const std::filesystem::path& database,
                     const HostMaker& make_host);

/// For `resume`: the event as the database holds it.
OpenEvent reopen_event(const std::filesystem::path& database, const std::string& name,
                       const SessionSettings& session, const HostMaker& make_host);

}  // namespace tiaojia::arena
