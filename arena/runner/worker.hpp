#pragma once

#include <atomic>
#include <map>
#include <memory>
#include <vector>

#include "arena/match/referee.hpp"
#include "arena/runner/mailbox.hpp"
#include "arena/tournament/game_queue.hpp"
#include "arena/tournament/openings.hpp"
#include "arena/tournament/preflight.hpp"
#include "arena/tournament/ready_event.hpp"

namespace tiaojia::arena {

/// What the workers of a run share.
struct WorkerContext {
  const ReadyEvent& event;
  const HostMaker& make_host;
  const std::atomic<bool>& stop;
  GameQueue queue;
  std::vector<Openings> openings{};  ///< By variant.
  Mailbox mailbox{};
};

/// Plays one game at a time, and keeps no more than that game's two engines running.
class Worker {
 public:
  explicit Worker(WorkerContext& context) : context_(context) {}

  /// Returns when no game is left. Throws Interrupted when the run is stopped.
  void play_all();

 private:
  void play(const Fixture& fixture);
  /// Null if the player cannot be started, and has been withdrawn.
  Engine* ready_engine(int player, const Fixture& fixture);
  void pause(std::chrono::milliseconds time) const;

  WorkerContext& context_;
  std::map<int, std::unique_ptr<Engine>> engines_;
  std::map<int, FileWatch> watches_;
};

}  // namespace tiaojia::arena
