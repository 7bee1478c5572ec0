#include "arena/worker/worker.hpp"

#include <fmt/format.h>

#include <array>
#include <csignal>
#include <thread>

#include "arena/base/errors.hpp"
#include "arena/base/signals.hpp"
#include "arena/base/unicode.hpp"
#include "arena/base/words.hpp"
#include "arena/match/program_arbiter.hpp"
#include "arena/match/referee.hpp"
#include "arena/model/flag_words.hpp"
#include "arena/model/public_detail.hpp"
#include "arena/openings/openings.hpp"
#include "arena/players/player_files.hpp"
#include "engine/support/random.hpp"

namespace tiaojia::arena {
namespace {

using namespace std::chrono_literals;

constexpr int max_tries = 3;
constexpr auto pause_before_retry = 200ms;
/// A system shutdown signals every process, and may reach an engine just before it reaches us. Wait
/// this long before blaming the engine.
constexpr auto wait_for_own_signal = 300ms;

/// Thrown when an attempt at a job must not count as its result.
struct VoidTry : std::runtime_error {
  VoidTry(const std::string& cause, int at_fault = Job::nobody)
      : std::runtime_error(cause), player(at_fault) {}
  int player;
};

/// The Movers tag says which player moved at each ply. It ends where the turns start to alternate
/// for good. The opening's moves are assumed to alternate.
std::string movers_tag(std::string movers, std::size_t plies) {
  if (movers.empty()) return "1";
  while (movers.size() < plies) movers.insert(0, 1, movers[0] == '1' ? '2' : '1');
  while (movers.size() > 1 && movers.back() != movers.end()[-2]) movers.pop_back();
  return movers;
}

/// Every player gets the same seed for a question.
std::uint64_t seed_for(const Job& job, int side) {
  return scramble(scramble(job.spec->seed) +
                  (job.is_question() ? job.pair - 1 : 2 * job.number + side));
}

GameRecord game_of(const Job& job, RefereedGame played) {
  GameRecord& game = played.record;
  const EventSpec& spec = *job.spec;
  if (spec.variants[job.variant].referee)
    game.tags = {{"Movers", movers_tag(played.movers, game.stats.size())}};
  if (!job.options[0].empty()) {
    game.tags.emplace_back("WhiteOptions", option_words(job.options[0]));
    game.tags.emplace_back("BlackOptions", option_words(job.options[1]));
  }
  game.line = line_hash(game.opening, game.moves);
  game.number = job.number;
  game.pair = job.pair;
  game.round = job.round;
  game.variant = spec.variants[job.variant].id;
  game.p1 = spec.players[job.p1].id;
  game.p2 = spec.players[job.p2].id;
  return std::move(game);
}

AnswerRecord answer_of(const Job& job, const RefereedGame& played) {
  const GameRecord& game = played.record;
  const bool failed = is_forfeit(game.reason);
  return {.number = job.number,
          .player = job.spec->players[job.p1].id,
          .variant = job.spec->variants[job.variant].id,
          .position = game.opening,
          .move = failed ? printable(played.refused_move, 80)
                         : game.moves.substr(game.moves.rfind(' ') + 1),
          .fault = failed ? std::optional(game.reason) : std::nullopt,
          .detail = failed ? game.detail : ""};
}

/// Writes a note to each player's log: its opponent before the game, or the outcome after it.
void tell_players(const Job& job, const std::array<Engine*, 2>& engines, const GameRecord* played) {
  if (job.is_question() || !engines[0]->host().on_note) return;
  const std::array players = {&job.spec->players[job.p1], &job.spec->players[job.p2]};
  for (const int side : {0, 1}) {
    engines[side]->host().on_note(fmt::format(
        "game {}, {} against {}: {}", job.number, players[side]->label, players[1 - side]->label,
        played != nullptr ? outcome_for(*played, side)
                          : fmt::format("starts as player {}", side + 1)));
  }
}

}  // namespace

void Worker::pause(std::chrono::milliseconds time) const {
  for (; !stop_; time -= 20ms) {
    if (time <= 0ms) return;
    std::this_thread::sleep_for(std::min(time, 20ms));
  }
  throw Interrupted();
}

std::vector<int> Worker::running_players() const {
  std::vector<int> players;
  for (const Seat& seat : seats_) players.push_back(seat.player);
  return players;
}

Worker::Seat& Worker::seat_for(const Job& job, int side) {
  const int index = side == 0 ? job.p1 : job.p2;
  const bool is_second = side == 1 && job.p1 == job.p2;
  const auto kept = std::ranges::find_if(seats_, [&](const Seat& seat) {
    return seat.player == index && seat.is_second == is_second;
  });
  if (kept != seats_.end()) {
    seats_.splice(seats_.begin(), seats_, kept);
    return *kept;
  }
  const auto is_spare = [&](const Seat& seat) {
    return seat.player != job.p1 && seat.player != job.p2;
  };
  // An exam returns to a player only to continue a game, so idle engines need not be kept.
  if (job.is_question() && job.moves.empty()) seats_.clear();
  if (seats_.size() == max_engines)
    seats_.erase(std::prev(std::find_if(seats_.rbegin(), seats_.rend(), is_spare).base()));
  const Participant& player = job.spec->players[index];
  const auto check_files = [spec = job.spec, &player] { require_same_files(player, true); };
  seats_.push_front(
      {index, is_second, {player.engine, cache_.make_host()(player.engine.name), check_files}});
  return seats_.front();
}

Engine& Worker::ready_engine(const Job& job, int side) {
  Seat& seat = seat_for(job, side);
  try {
    if (const auto began = SteadyClock::now(); began >= seat.next_file_check) {
      require_same_files(job.spec->players[seat.player], false);
      // Checking a large folder is slow, so spend at most about 5% of the time on it.
      const auto cost = SteadyClock::now() - began;
      seat.next_file_check = cost < 5ms ? began : began + 20 * cost;
    }
    return seat.keeper.new_game(cache_.played(job.spec->variants[job.variant]), seed_for(job, side),
                                job.options[side]);
  } catch (const Interrupted&) {
    throw;
  } catch (const std::runtime_error& error) {
    throw VoidTry(fmt::format("it cannot be restarted: {}", error.what()), seat.player);
  }
}

Arbiter& Worker::ready_arbiter(const Job& job) {
  const EventVariant& variant = job.spec->variants[job.variant];
  std::unique_ptr<Arbiter>& arbiter = arbiters_[job.variant];
  if (variant.referee) require_same_files(*variant.referee, !arbiter);
  if (!arbiter) arbiter = cache_.arbiter(*job.spec, variant);
  return *arbiter;
}

void Worker::play_once(JobResult& result, const std::function<void()>& on_start) {
  const Job& job = result.job;
  const EventSpec& spec = *job.spec;
  const PlayedVariant& variant = cache_.played(spec.variants[job.variant]);
  Arbiter& arbiter = ready_arbiter(job);
  if (const std::pair wanted(job.variant, job.opening); opening_key_ != wanted) {
    // A table's adjudication must not cut an opening short.
    opening_ =
        opening_of(job, variant, spec.tables.any() ? *variant.arbiter() : arbiter, result.warnings);
    opening_key_ = wanted;
  }
  Engine* const p1 = &ready_engine(job, 0);
  Engine* const p2 = job.is_question() ? p1 : &ready_engine(job, 1);
  on_start();
  const int continued = times_continued();
  try {
    arbiter.start(opening_);
    for (const std::string_view move : split_at(job.moves)) arbiter.play(move);
  } catch (const RulesError& error) {
    throw RefereeFault(fmt::format("{}, of an opening that it gave", error.what()));
  }
  tell_players(job, {p1, p2}, nullptr);
  RefereedGame played = referee_game(arbiter, {p1, p2}, spec.adjudication, job.is_question());
  tell_players(job, {p1, p2}, &played.record);

  const EndReason reason = played.record.reason;
  if (reason == EndReason::time || reason == EndReason::stall) {
    // The signal that continues a suspended arena may be handled a moment later.
    pause(2ms);
    if (played.machine_was_late || times_continued() != continued)
      throw VoidTry("the machine held it up");
  } else if (reason == EndReason::crash) {
    const int signal = played.fatal_signal;
    pause(signal == SIGTERM || signal == SIGINT || signal == SIGHUP ? wait_for_own_signal : 0ms);
  }
  const int loser = played.record.result == GameResult::p2win ? job.p1 : job.p2;
  if (is_forfeit(reason) && loser >= job.answerable_players)
    throw VoidTry(
        fmt::format("it keeps forfeiting ({}: {})", name_of(reason), played.record.detail), loser);
  if (job.is_question()) {
    result.answer = answer_of(job, played);
  } else {
    result.game = game_of(job, std::move(played));
  }
}

JobResult Worker::play(const Job& job, const std::function<void()>& on_start) {
  JobResult result{job};
  for (const int player : {job.p1, job.p2}) {
    if (broken_players_.contains(player)) return {.job = job, .broken_player = player};
  }
  bool has_started = false;
  for (int tried = 1;; ++tried) {
    std::string cause;
    int at_fault = Job::nobody;
    try {
      play_once(result, [&] {
        if (!std::exchange(has_started, true)) on_start();
      });
      return result;
    } catch (const RefereeFault& fault) {
      arbiters_.erase(job.variant);
      cause = fault.what();
    } catch (const VoidTry& fault) {
      cause = fault.what();
      at_fault = fault.player;
    }
    if (tried == max_tries) {
      if (at_fault != Job::nobody) broken_players_.insert(at_fault);
      result.broken_player = at_fault;
      result.failure = cause;
      return result;
    }
    if (at_fault == Job::nobody)
      result.warnings.push_back(
          fmt::format("game {} is played again, since {}", job.number, cause));
    pause(tried * pause_before_retry);
  }
}

}  // namespace tiaojia::arena
