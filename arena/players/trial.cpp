#include "arena/players/trial.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include <algorithm>

#include "arena/base/unicode.hpp"
#include "arena/match/engine_keeper.hpp"
#include "arena/match/engine_options.hpp"
#include "arena/match/program_arbiter.hpp"
#include "arena/match/referee.hpp"
#include "arena/players/identity.hpp"
#include "arena/players/player_files.hpp"

namespace tiaojia::arena {
namespace {

/// The same kinds of limit as in the games, but with small values.
MoveLimits trial_limits(MoveLimits limits) {
  using namespace std::chrono_literals;
  if (auto& clock = limits.clock) {
    clock->base = std::min<Micros>(clock->base, 1s);
    clock->increment = std::min<Micros>(clock->increment, 10ms);
  }
  limits.move_time = std::min<Micros>(limits.move_time, 50ms);
  limits.nodes = std::min<std::int64_t>(limits.nodes, 1000);
  limits.depth = std::min(limits.depth, 2);
  return limits;
}

class Trial {
 public:
  Trial(const EngineSettings& player, const TrialSettings& settings, const EngineHost& host)
      : player_(player), settings_(settings), keeper_(player, host) {}

  /// Throws LaunchError or EngineFault if it cannot play at all.
  TrialReport run() {
    for (const TrialSettings::Position& position : settings_.positions) {
      Engine& engine = keeper_.new_game(position.variant);
      report_.options = engine.options();
      if (position.variant.referee()) check_for_referee(engine, position.variant);
      try {
        if (!stalled_) ask_for_move(engine, position);
      } catch (const RefereeFault&) {
        // The games will retry the referee and report its fault.
        continue;
      }
    }
    // Some engines write files only when a game ends. Start a new game to see those writes.
    if (failed_variants_.empty() && !player_.restart_each_game)
      keeper_.new_game(settings_.positions.back().variant);
    if (!failed_variants_.empty()) {
      report_.remarks.push_back(
          fmt::format("gave no legal move in a trial of {}, and may forfeit every game: {}",
                      fmt::join(failed_variants_, ", "), first_cause_));
    }
    if (moved_ && !scored_ && settings_.needs_scores)
      report_.remarks.emplace_back("gave no score in a trial, and -resign and -draw need one");
    report_.has_moved = moved_ && failed_variants_.empty();
    return report_;
  }

 private:
  void check_for_referee(const Engine& engine, const PlayedVariant& variant) {
    if (player_.send_moves && !variant.referee()->lists_moves)
      throw LaunchError("sendmoves= needs a referee that answers query moves");
    if (std::string lack = lack_of_variant(engine, variant); !lack.empty())
      report_.remarks.push_back(std::move(lack));
  }

  void ask_for_move(Engine& engine, const TrialSettings::Position& position) {
    const auto arbiter = position.variant.arbiter();
    arbiter->start(position.opening(*arbiter));
    const GameClock clock(trial_limits(player_.limits));
    Micros allowance = GameClock(player_.limits).allowance();
    if (!settings_.needs_moves) allowance = std::min<Micros>(allowance, engine.host().startup_time);
    Answer answer;
    std::string cause;
    try {
      set_game_options(engine, arbiter->options_for_players());
      answer = engine.search(*arbiter, go_command({clock, clock}, arbiter->mover()), allowance);
      arbiter->play(answer.move);
      moved_ = true;
      scored_ = scored_ || answer.stats.score || answer.stats.mate;
      return;
    } catch (const EngineFault& fault) {
      // After a stall, skip the other variants. Each could take as long and would show little more.
      stalled_ = fault.reason == EndReason::stall;
      cause = fault.what();
    } catch (const RulesError& error) {
      cause = answer.complaint.empty() ? printable(error.what()) : answer.complaint;
    }
    // Our own engine complains only about problems that affect every game, such as a missing table.
    if (settings_.needs_moves ||
        (!answer.complaint.empty() && engine.own_name().starts_with("Tiaojia ")))
      throw LaunchError(fmt::format("has no move in {}: {}", position.variant.name(), cause));
    if (failed_variants_.empty()) first_cause_ = cause;
    failed_variants_.push_back(position.variant.name());
  }

  const EngineSettings& player_;
  const TrialSettings& settings_;
  EngineKeeper keeper_;
  TrialReport report_;
  Words failed_variants_;
  std::string first_cause_;
  bool stalled_ = false;
  bool moved_ = false;
  bool scored_ = false;
};

}  // namespace

void forget_other_files(Participant& player,
                        const std::vector<protocol::OptionDeclaration>& options) {
  auto now = read_digests(player.engine);
  for (const auto& option : options) {
    if (option.type != "string" && option.type != "filename") now.erase(option_key(option.name));
  }
  for (const auto& [key, file] : named_files(player.engine)) {
    const bool is_code = key.starts_with("arg.") && is_script(file);
    if (!is_code && player.digests.contains(key) && player.digests[key] != now[key])
      player.digests.erase(key);
  }
  require_same_files(player, true);
}

TrialReport hold_trial(Candidate& candidate, TrialSettings settings, EngineHost host) {
  const Participant expected = candidate;
  // A resubmission that cannot move must not replace a version that can.
  settings.needs_moves =
      settings.needs_moves || (candidate.replaces != 0 && !candidate.engine.copy.empty());
  try {
    candidate.digests = read_digests(candidate.engine);
    FileWatch watch;
    host.watch = &watch;
    TrialReport report;
    try {
      report = Trial(candidate.engine, settings, host).run();
    } catch (const EngineFault& fault) {
      // A watched program cannot gain privileges, which breaks wrappers such as sudo. So after a
      // crash, try again without the watch.
      if (geteuid() == 0 || fault.reason != EndReason::crash) throw;
      watch = {};
      host.watch = nullptr;
      report = Trial(candidate.engine, settings, host).run();
    }
    forget_other_files(candidate, report.options);
    add_files_read(candidate, watch, settings.our_files, report.remarks);
    candidate.has_data_digests = true;
    candidate.moved_in_trial = report.has_moved;
    const std::string change =
        expected.digests.empty() ? "" : change_in(expected, candidate, false);
    if (!change.empty()) candidate.failure = "it has changed, since " + change;
    return report;
  } catch (const LaunchError& error) {
    candidate.failure = error.what();
  } catch (const EngineFault& fault) {
    candidate.failure =
        printable(candidate.engine.command_line()) + " did not get ready: " + fault.what();
  }
  return {};
}

}  // namespace tiaojia::arena
