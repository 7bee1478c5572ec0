#pragma once

#include <atomic>
#include <map>
#include <memory>
#include <vector>

#include "arena/match/referee.hpp"
#include "arena/runner/game_queue.hpp"
#include "arena/runner/mailbox.hpp"
#include "arena/tournament/openings.hpp"

namespace tiaojia::arena {

/// What the workers of a run share.
struct Workshop {
  const OpenEvent& event;
  const HostMaker& make_host;
  const std::atomic<bool>& stop;
  GameQueue queue;
  std::vector<Openings> openings{};  ///< By variant.
  Mailbox mailbox{};
};

/// Plays one game at a time, and keeps no more than that game's two engines running.
class Worker {
 public:
  explicit Worker(Workshop& shop) : shop_(shop) {}

  /// Returns when no game is left. Throws Interrupted when the run is stopped.
  void play_all();

 private:
  void play(const Fixture& fixture);
  /// Null if the player cannot be started, and has been withdrawn.
  Engine* ready_engine(int player, const Fixture& fixture);
  void pause(std::chrono::milliseconds time) const;

  Workshop& shop_;
  std::map<int, std::unique_ptr<Engine>> engines_;
  std::map<int, ProgramWatch> watches_;
};

}  // namespace tiaojia::arena
