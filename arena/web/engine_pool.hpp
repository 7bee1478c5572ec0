#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "arena/match/engine_keeper.hpp"
#include "engine/rules/game.hpp"

namespace tiaojia::arena {

/// A bounded number of running engines, each kept for the next request with the same settings.
/// Any thread may call it.
class EnginePool {
 public:
  EnginePool(int size, EngineHost host) : host_(std::move(host)), seats_(size) {}

  /// Hands `work` an engine that is ready for the game; false if every engine is busy. `key` is
  /// equal for equal settings and variant. Throws what Engine or `work` throws.
  bool lend(const std::string& key, const EngineSettings& settings, const PlayedVariant& variant,
            const Game& game, const std::function<void(Engine&)>& work);

 private:
  struct Seat {
    bool busy = false;
    std::string key;
    std::uint64_t last_use = 0;
    // These two belong to the thread that made the seat busy.
    std::optional<EngineKeeper> keeper;
    std::optional<Game> game;
  };

  Seat* take_seat(const std::string& key);
  void leave_seat(Seat& seat, const std::string& key);

  EngineHost host_;
  std::mutex mutex_;
  std::vector<Seat> seats_;
  std::uint64_t uses_ = 0;
};

}  // namespace tiaojia::arena
