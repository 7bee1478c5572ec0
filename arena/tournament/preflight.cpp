#include "arena/tournament/preflight.hpp"

#include <fmt/format.h>

#include "arena/base/unicode.hpp"
#include "arena/match/engine_options.hpp"
#include "arena/match/program_arbiter.hpp"
#include "arena/match/referee.hpp"
#include "arena/tournament/openings.hpp"
#include "engine/rules/error.hpp"
#include "engine/support/parallel.hpp"

namespace tiaojia::arena {
namespace {

/// The kinds of limit that the games will have, but small.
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
  Trial(const EngineSettings& player, const EventPlan& plan, const HostMaker& make_host)
      : player_(player), plan_(plan), make_host_(make_host) {}

  /// Throws LaunchError or EngineFault if it cannot play at all.
  Preflight run() {
    Preflight result{identify(player_)};

    for (const PlannedVariant& variant : plan_.variants) {
      if (!engine_ || !engine_->usable()) engine_.emplace(player_, make_host_(player_.name));
      const std::string complaint = engine_->new_game(variant.played);
      if (complaint_.empty()) complaint_ = complaint;
      if (variant.played.referee()) check_for_referee(variant.played);
      if (!stalled_) ask_for_move(variant);
    }
    // Some write their records only when a game is over.
    if (engine_->usable()) {
      try {
        engine_->new_game(plan_.variants.back().played);
      } catch (const EngineFault&) {
        // One that dies between games is started again, and loses nothing.
        remarks_.emplace_back("did not get ready for a second game in its trial");
      }
    }
    const auto options = engine_->options();
    engine_.reset();
    forget_other_files(*result.entrant, options);
    FileWatch(*result.entrant).check(true);
    result.remarks = remarks();
    return result;
  }

 private:
  void check_for_referee(const PlayedVariant& variant) {
    if (player_.send_moves && !variant.referee()->lists_moves) {
      throw LaunchError("sendmoves= needs a referee that answers query moves");
    }
    if (std::string lack = lack_of_variant(*engine_, variant); !lack.empty())
      remarks_.push_back(std::move(lack));
  }

  void ask_for_move(const PlannedVariant& variant) {
    try {
      ask_for_move(variant, *variant.played.arbiter());
    } catch (const RefereeFault&) {
      // The games try again, and say so.
      return;
    }
  }

  void ask_for_move(const PlannedVariant& variant, Arbiter& arbiter) {
    arbiter.start(
        Openings(variant.played.name(), variant.book, plan_.play.openings, 0).at(0, arbiter));
    const GameClock clock(trial_limits(player_.limits));
    Answer answer;
    std::string cause;
    try {
      answer = engine_->search(
          arbiter, go_command({clock, clock}, arbiter.mover()),
          std::min(GameClock(player_.limits).allowance(), Micros(engine_->host().startup_time)));
      arbiter.play(answer.move);
      moved_ = true;
      scored_ = scored_ || answer.stats.score || answer.stats.mate;
      return;
    } catch (const EngineFault& fault) {
      // Waiting as long again in every other variant would tell little more.
      stalled_ = fault.reason == EndReason::stall;
      cause = fault.what();
    } catch (const RulesError& error) {
      cause = answer.complaint.empty() ? printable(error.what()) : answer.complaint;
    }
    // Ours complains only of what will fail in every game, such as a missing table.
    if (!answer.complaint.empty() && engine_->is_ours()) {
      throw LaunchError(fmt::format("has no move in {}: {}", variant.played.name(), cause));
    }
    if (failed_variants_.empty()) first_cause_ = cause;
    failed_variants_.push_back(variant.played.name());
  }

  Words remarks() const {
    Words all = remarks_;
    if (!complaint_.empty()) all.push_back("reports " + complaint_);
    if (!failed_variants_.empty()) {
      all.push_back(
          fmt::format("gave no legal move in a trial of {}, and may forfeit every game: {}",
                      fmt::join(failed_variants_, ", "), first_cause_));
    }
    const AdjudicationSettings& rules = plan_.play.adjudication;
    if (moved_ && !scored_ && (rules.resign || rules.draw)) {
      all.emplace_back("gave no score in a trial, and -resign and -draw need one");
    }
    return all;
  }

  const EngineSettings& player_;
  const EventPlan& plan_;
  const HostMaker& make_host_;
  std::optional<Engine> engine_;
  Words remarks_;
  std::string complaint_;
  Words failed_variants_;
  std::string first_cause_;
  bool stalled_ = false;
  bool moved_ = false;
  bool scored_ = false;
};

Preflight preflight_one(const EngineSettings& player, const EventPlan& plan,
                        const HostMaker& make_host) {
  try {
    return Trial(player, plan, make_host).run();
  } catch (const LaunchError& error) {
    return {std::nullopt, error.what()};
  } catch (const EngineFault& fault) {
    return {std::nullopt, printable(player.command_line()) + " did not get ready: " + fault.what()};
  }
}

}  // namespace

std::vector<Preflight> preflight(const std::vector<EngineSettings>& players, const EventPlan& plan,
                                 int concurrency, const HostMaker& make_host) {
  std::vector<Preflight> results(players.size());
  in_parallel(concurrency, players.size(),
              [&](std::size_t i) { results[i] = preflight_one(players[i], plan, make_host); });
  return results;
}

}  // namespace tiaojia::arena
