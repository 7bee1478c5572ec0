#include "arena/remote/host_trials.hpp"

#include <fmt/format.h>

#include "arena/base/errors.hpp"
#include "arena/base/unicode.hpp"
#include "arena/players/identity.hpp"
#include "arena/remote/wire.hpp"
#include "arena/worker/trials.hpp"
#include "engine/support/parallel.hpp"

namespace tiaojia::arena {
namespace {

/// A program may open a file by a path of its own, and so find this host's file or none.
void require_same_program(const Participant& shipped, Participant tried) {
  tried.engine = shipped.engine;
  const std::string change = change_in(shipped, tried);
  if (change.empty()) return;
  throw Refusal(fmt::format("{} would be another program there, since {}",
                            printable(shipped.engine.name), change));
}

void try_player(Participant& player, const Participant& shipped, TrialSettings trial,
                const VariantCache& cache) {
  // One that moves at home and crashes here would forfeit every game through no fault of its own.
  trial.needs_moves = shipped.moved_in_trial;
  Candidate candidate{{.engine = player.engine}};
  hold_trial(candidate, trial, cache.make_host()(player.engine.name));
  if (!candidate.failure.empty())
    throw Refusal(
        fmt::format("{} cannot play there: {}", printable(player.engine.name), candidate.failure));
  require_same_program(shipped, candidate);
  player.take_files_of(candidate);
}

}  // namespace

Words hold_host_trials(Shipment& shipment, const Mirror& mirror, VariantCache& cache) try {
  EventSpec& spec = shipment.spec;
  const EventSpec shipped = spec;
  mirror.move_in(spec);
  require_guards(spec.session);
  for (std::size_t index = 0; index < spec.variants.size(); ++index) {
    if (!spec.variants[index].referee) continue;
    hold_referee_trial(spec.variants[index], cache);
    require_same_program(*shipped.variants[index].referee, *spec.variants[index].referee);
  }
  const TrialSettings trial = trial_settings(spec, shipment.first_lines, cache);
  in_parallel(spec.session.concurrency, spec.players.size(), [&](std::size_t index) {
    Participant& player = spec.players[index];
    if (!player.can_play()) return;
    apply_guards(player.engine, spec.session);
    try_player(player, shipped.players[index], trial, cache);
  });
  for (const Participant* program : programs_of(spec)) {
    if (!program->is_watched)
      return {"its trials could not be watched, so only the files that players name were compared"};
  }
  return {};
} catch (const Interrupted&) {
  throw;
} catch (const std::runtime_error& error) {
  throw Refusal(error.what());
}

}  // namespace tiaojia::arena
