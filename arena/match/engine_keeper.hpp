#pragma once

#include <memory>
#include <optional>

#include "arena/match/engine.hpp"

namespace tiaojia::arena {

/// The only class that starts engines. It keeps one engine running, and restarts it when it becomes
/// unusable. Its calls throw what Engine throws.
class EngineKeeper {
 public:
  /// `before_start` may throw to refuse the start.
  EngineKeeper(EngineSettings settings, EngineHost host, std::function<void()> before_start = {})
      : settings_(std::move(settings)),
        host_(std::move(host)),
        before_start_(std::move(before_start)) {}

  Engine& running() {
    if (engine_ && engine_->usable()) return *engine_;
    // The old one ends first, so that the two never hold memory at once.
    engine_.reset();
    if (before_start_) before_start_();
    engine_.reset(new Engine(settings_, host_));
    has_played_ = false;
    return *engine_;
  }

  /// See Engine::new_game. An engine that died after its last game is restarted without a forfeit.
  Engine& new_game(const PlayedVariant& variant, std::optional<std::uint64_t> seed = {},
                   const NamedValues& options = {}) {
    if (has_played_ && settings_.restart_each_game) engine_.reset();
    Engine& engine = running();
    const bool is_fresh = !std::exchange(has_played_, true);
    try {
      engine.new_game(variant, seed, options);
      return engine;
    } catch (const EngineFault&) {
      if (is_fresh) throw;
      return new_game(variant, seed, options);
    } catch (const LaunchError&) {
      engine_.reset();
      throw;
    }
  }

 private:
  EngineSettings settings_;
  EngineHost host_;
  std::function<void()> before_start_;
  std::unique_ptr<Engine> engine_;
  bool has_played_ = false;
};

}  // namespace tiaojia::arena
