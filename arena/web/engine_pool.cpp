#include "arena/web/engine_pool.hpp"

#include <random>

#include "arena/base/unicode.hpp"
#include "arena/match/builtin_arbiter.hpp"
#include "arena/match/referee.hpp"

namespace tiaojia::arena {
namespace {

/// A person, unlike a referee, would rather wait than win on time.
constexpr std::chrono::seconds grace_for_a_move{5};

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

std::optional<Answer> EnginePool::search(const std::string& key, const EngineSettings& settings,
                                         const PlayedVariant& variant, const Game& game,
                                         std::string& complaint) {
  Seat* seat = take_seat(key);
  if (seat == nullptr) return {};
  try {
    if (seat->key != key || (settings.restart_each_game && !continues(game, seat->game))) {
      // The old one ends first, so that there are never more engines than seats.
      seat->engine.reset();
      seat->game.reset();
      seat->engine = std::make_unique<Engine>(settings, host_);
    }
    if (!continues(game, seat->game)) {
      complaint = seat->engine->new_game(variant, std::random_device()());
    }
    seat->game = game;
    const GameClock clock(settings.limits);
    Answer answer = seat->engine->search(
        BuiltinArbiter(game), go_command({clock, clock}, static_cast<int>(game.position().side)),
        clock.allowance() + grace_for_a_move, [&](const protocol::Info& info) {
          if (info.text.starts_with("error")) complaint = printable(info.text, 300);
        });
    leave_seat(*seat, key);
    return answer;
  } catch (...) {
    seat->engine.reset();
    leave_seat(*seat, "");
    throw;
  }
}

}  // namespace tiaojia::arena
