#include "arena/tournament/ready_event.hpp"

#include "arena/audit/table_arbiter.hpp"

namespace tiaojia::arena {

std::unique_ptr<Arbiter> ReadyEvent::arbiter(int variant) const {
  const PlayedVariant& played = plan.variants[variant].played;
  if (!tables[variant]) return played.arbiter();
  return std::make_unique<TableArbiter>(played.rules(), *tables[variant], plan.play.tables);
}

}  // namespace tiaojia::arena
