#pragma once

#include <memory>
#include <vector>

#include "engine/python/bindings.hpp"
#include "engine/python/episode.hpp"

namespace tiaojia::python {

// All that a VecEnv's future depends on. No game in it is over.
struct EnvState {
  VariantPtr rules;
  Random random;
  std::shared_ptr<const std::vector<History>> starts;  // shared by copies, since it may be large
  std::vector<History> games;
  std::vector<Position> reached;  // by each game's last step, before any restart
};

// Throws RulesError if the game is over.
History unfinished_history(const Game& game);

// The state as plain Python values. Checkpoints hold them, so later releases must read them.
py::tuple to_pickle(const EnvState& state);
// Plays the games again, and so throws for any state that an environment cannot be in.
EnvState from_pickle(const py::tuple& pickled);

}  // namespace tiaojia::python
