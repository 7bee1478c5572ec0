#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "arena/match/engine.hpp"
#include "engine/rules/game.hpp"

namespace tiaojia::arena {

/// A bounded number of running engines, each kept for the next request with the same settings.
/// Any thread may call it.
class EnginePool {
 public:
  EnginePool(int size, EngineHost host) : host_(std::move(host)), seats_(size) {}

  /// Nothing if every engine is busy. `key` is equal for equal settings and variant. Throws what
  /// Engine throws; `complaint` gets the last error that the engine reported.
  std::optional<Answer> search(const std::string& key, const EngineSettings& settings,
                               const PlayedVariant& variant, const Game& game,
                               std::string& complaint);

 private:
  struct Seat {
    bool busy = false;
    std::string key;
    std::uint64_t last_use = 0;
    // These two belong to the thread that made the seat busy.
    std::unique_ptr<Engine> engine;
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
