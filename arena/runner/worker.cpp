#include "arena/runner/worker.hpp"

#include <fmt/format.h>

#include <csignal>
#include <thread>

#include "arena/base/errors.hpp"
#include "arena/base/signals.hpp"
#include "arena/base/unicode.hpp"
#include "arena/match/program_arbiter.hpp"
#include "arena/tournament/tuning.hpp"
#include "engine/rules/error.hpp"
#include "engine/support/random.hpp"

namespace tiaojia::arena {
namespace {

constexpr int tries_at_starting = 3;
constexpr int tries_at_refereeing = 3;
constexpr int most_games_given_up = 3;
constexpr std::chrono::milliseconds pause_before_retry{200};
/// A shutdown signals every process, and may reach an engine just before it reaches us.
constexpr std::chrono::milliseconds wait_for_own_signal{300};

/// For the tag Movers: only as far as the turns do not alternate. An opening's moves are taken to.
std::string movers_tag(std::string movers, std::size_t plies) {
  if (movers.empty()) return "1";
  while (movers.size() < plies) movers.insert(0, 1, movers[0] == '1' ? '2' : '1');
  while (movers.size() > 1 && movers.back() != movers.end()[-2]) movers.pop_back();
  return movers;
}

std::uint64_t seed_for(std::uint64_t event_seed, const Fixture& fixture, int side) {
  return scramble(scramble(event_seed) + 2 * fixture.number + side);
}

/// A player's place, but one that meets itself needs a second process.
int seat_of(const Fixture& fixture, int side) {
  return side == 0 ? fixture.p1 : fixture.p1 == fixture.p2 ? -1 : fixture.p2;
}

}  // namespace

void Worker::play_all() {
  for (auto games = context_.queue.take(context_.stop); !games.empty();
       games = context_.queue.take(context_.stop)) {
    for (const Fixture& fixture : games) {
      play(fixture);
      pause(context_.event.session.pause_between_games);
    }
  }
}

void Worker::pause(std::chrono::milliseconds time) const {
  constexpr std::chrono::milliseconds step{20};
  for (; !context_.stop; time -= step) {
    if (time.count() <= 0) return;
    std::this_thread::sleep_for(std::min(time, step));
  }
  throw Interrupted();
}

Engine* Worker::ready_engine(int side, const Fixture& fixture) {
  const int player = side == 0 ? fixture.p1 : fixture.p2;
  const EventPlan& plan = context_.event.plan;
  const Entrant& entrant = plan.players[player];
  const std::string& label = context_.event.players[player].label;
  std::unique_ptr<Engine>& engine = engines_[seat_of(fixture, side)];
  if (engine && (!engine->usable() || entrant.engine.restart_each_game)) engine.reset();
  // One that died after its last game has lost nothing, and that does not count as a try.
  for (int tried = engine ? 0 : 1; context_.queue.can_play(fixture); ++tried) {
    try {
      const std::string change = watches_.try_emplace(player, entrant).first->second.check(!engine);
      if (!change.empty()) {
        context_.mailbox.post(WorkerWarning{
            fmt::format("{}; unless {} writes it itself, its games may be those of two players",
                        change, printable(label))});
      }
      const PlayedVariant& variant = plan.variants[fixture.variant].played;
      const NamedValues& tuned = fixture.options[side];
      if (!engine) {
        engine = std::make_unique<Engine>(entrant.engine, context_.make_host(label));
        // What it says of its fixed options was shown after its trial.
        if (!tuned.empty()) engine->new_game(variant);
      }
      const std::string complaint =
          engine->new_game(variant, seed_for(plan.seed, fixture, side), tuned);
      // A tuning would else follow games that were played with other values.
      if (!complaint.empty() && !tuned.empty()) throw LaunchError("reports " + complaint);
      return engine.get();
    } catch (const Interrupted&) {
      throw;
    } catch (const std::runtime_error& error) {
      engine.reset();
      if (tried < tries_at_starting) {
        pause(tried * pause_before_retry);
      } else if (context_.queue.withdraw(player)) {
        context_.mailbox.post(
            WorkerWarning{fmt::format("{} cannot be restarted, so its games stay unplayed: {}",
                                      printable(label), error.what())});
      }
    }
  }
  return nullptr;
}

Arbiter& Worker::ready_arbiter(int variant) {
  std::unique_ptr<Arbiter>& arbiter = arbiters_[variant];
  if (const auto& referee = context_.event.plan.variants[variant].referee) {
    const std::string change =
        referee_watches_.try_emplace(variant, *referee).first->second.check(!arbiter);
    if (!change.empty()) context_.mailbox.post(WorkerWarning{"the referee's " + change});
  }
  if (!arbiter) arbiter = context_.event.arbiter(variant);
  return *arbiter;
}

void Worker::play(const Fixture& fixture) {
  for (int tried = 1; tried <= tries_at_refereeing; ++tried) {
    try {
      play_once(fixture);
      games_given_up_ = 0;
      return;
    } catch (const RefereeFault& fault) {
      arbiters_.erase(fixture.variant);
      pause(tried * pause_before_retry);
      context_.mailbox.post(WorkerWarning{fmt::format(
          "game {} {}, since {}", fixture.number,
          tried < tries_at_refereeing ? "is played again" : "stays unplayed", fault.what())});
    }
  }
  context_.queue.give_up_game();
  // A test counts its games in order, and so could never get past this one.
  if (++games_given_up_ == most_games_given_up || context_.event.plan.play.sprt) {
    throw std::runtime_error("the referee keeps failing");
  }
}

void Worker::play_once(const Fixture& fixture) {
  const ReadyEvent& event = context_.event;
  const auto is_idle = [&](const auto& kept) {
    return kept.first != seat_of(fixture, 0) && kept.first != seat_of(fixture, 1);
  };
  std::erase_if(engines_, is_idle);
  const PlayedVariant& variant = event.plan.variants[fixture.variant].played;
  Arbiter& arbiter = ready_arbiter(fixture.variant);
  // A table's adjudication must not cut an opening short.
  const std::string opening = context_.openings[fixture.variant].at(
      fixture.opening, event.tables[fixture.variant] ? *variant.arbiter() : arbiter);
  for (;;) {
    Engine* const p1 = ready_engine(0, fixture);
    Engine* const p2 = p1 != nullptr ? ready_engine(1, fixture) : nullptr;
    if (p2 == nullptr) return context_.queue.give_up_game();
    if (std::exchange(announced_, fixture.number) != fixture.number)
      context_.mailbox.post(GameStarted{fixture});

    const int continued = times_continued();
    try {
      arbiter.start(opening);
    } catch (const RulesError& error) {
      throw RefereeFault(fmt::format("{}, of an opening that it gave", error.what()));
    }
    auto [record, movers, fatal_signal] =
        referee_game(arbiter, {p1, p2}, event.plan.play.adjudication);
    if (record.reason == EndReason::time || record.reason == EndReason::stall) {
      // Time that passed while the arena was suspended is no engine's fault.
      pause(std::chrono::milliseconds(2));
      if (times_continued() != continued) continue;
    } else if (record.reason == EndReason::crash) {
      const bool asked_to_end =
          fatal_signal == SIGTERM || fatal_signal == SIGINT || fatal_signal == SIGHUP;
      pause(asked_to_end ? wait_for_own_signal : std::chrono::milliseconds(0));
    }
    if (variant.referee()) record.tags = {{"Movers", movers_tag(movers, record.stats.size())}};
    if (!fixture.options[0].empty()) {
      record.tags.emplace_back("WhiteOptions", option_words(fixture.options[0]));
      record.tags.emplace_back("BlackOptions", option_words(fixture.options[1]));
    }
    record.event = event.record.id;
    record.number = fixture.number;
    record.pair = fixture.pair;
    record.round = fixture.round;
    record.variant = event.variants[fixture.variant].id;
    record.p1 = event.players[fixture.p1].id;
    record.p2 = event.players[fixture.p2].id;
    return context_.mailbox.post(PlayedGame{fixture, std::move(record)});
  }
}

}  // namespace tiaojia::arena
