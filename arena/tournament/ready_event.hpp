#pragma once

#include <memory>
#include <vector>

#include "arena/tournament/event_plan.hpp"
#include "arena/tournament/pairer.hpp"
#include "engine/solver/tablebase.hpp"

namespace tiaojia::arena {

/// All that it takes to play an event's games.
struct ReadyEvent {
  EventRecord record{};
  EventPlan plan{};
  SessionSettings session{};
  /// These four go by places in the plan's lists.
  std::vector<PlayerRecord> players{};
  std::vector<VariantRecord> variants{};
  std::vector<bool> absent{};                        ///< Withdrawn, or broken now and passed over.
  std::vector<std::unique_ptr<Tablebase>> tables{};  ///< Null where none adjudicates.
  Words notes{};

  Shard shard() const { return session.shard.value_or(Shard{}); }

  /// With the adjudication of -tables, if there is any.
  std::unique_ptr<Arbiter> arbiter(int variant) const;
};

}  // namespace tiaojia::arena
