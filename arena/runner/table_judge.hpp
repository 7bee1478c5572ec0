#pragma once

#include "arena/match/referee.hpp"
#include "arena/settings/run_settings.hpp"
#include "engine/solver/tablebase.hpp"

namespace tiaojia::arena {

/// Adjudicates one game by -tables.
PositionJudge table_judge(const Tablebase& tables, const TableThresholds& thresholds);

}  // namespace tiaojia::arena
