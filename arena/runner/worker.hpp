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
  /// Plays it again if the referee fails, and in the end leaves it unplayed.
  void play(const Fixture& fixture);
  void play_once(const Fixture& fixture);
  Arbiter& ready_arbiter(int variant);
  /// Null if the player cannot be started, and has been withdrawn.
  Engine* ready_engine(int side, const Fixture& fixture);
  void pause(std::chrono::milliseconds time) const;

  WorkerContext& context_;
  std::map<int, std::unique_ptr<Engine>> engines_;  ///< By seat.
  std::map<int, FileWatch> watches_;
  /// These two go by variant.
  std::map<int, std::unique_ptr<Arbiter>> arbiters_;
  std::map<int, FileWatch> referee_watches_;
  std::int64_t announced_ = 0;  ///< The last game that was said to have started.
  int games_given_up_ = 0;      ///< In a row.
};

}  // namespace tiaojia::arena
