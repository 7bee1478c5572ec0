#include "arena/web/engine_pool.hpp"

#include <random>

namespace tiaojia::arena {
namespace {

bool continues(const Game& game, const std::optional<Game>& earlier) {
  return earlier && earlier->positions().size() <= game.positions().size() &&
         std::equal(earlier->positions().begin(), earlier->positions().end(),
                    game.positions().begin());
}

}  // namespace

EnginePool::Seat* EnginePool::take_seat(const std::string& key) {
  const std::lock_guard lock(mutex_);
  const auto seat = std::ranges::min_element(seats_, {}, [&](const Seat& each) {
    return std::tuple(each.busy, each.key != key, each.last_use);
  });
  return std::exchange(seat->busy, true) ? nullptr : &*seat;
}

void EnginePool::leave_seat(Seat& seat, const std::string& key) {
  const std::lock_guard lock(mutex_);
  seat.busy = false;
  seat.key = key;
  seat.last_use = key.empty() ? 0 : ++uses_;
}

bool EnginePool::lend(const std::string& key, const EngineSettings& settings,
                      const PlayedVariant& variant, const Game& game,
                      const std::function<void(Engine&)>& work) {
  Seat* seat = take_seat(key);
  if (seat == nullptr) return false;
  try {
    if (seat->key != key) {
      seat->keeper.emplace(settings, host_);
      seat->game.reset();
    }
    Engine& engine = continues(game, seat->game)
                         ? seat->keeper->running()
                         : seat->keeper->new_game(variant, std::random_device()());
    seat->game = game;
    work(engine);
    leave_seat(*seat, key);
    return true;
  } catch (...) {
    seat->keeper.reset();
    leave_seat(*seat, "");
    throw;
  }
}

}  // namespace tiaojia::arena
