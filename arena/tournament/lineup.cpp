#include "arena/tournament/lineup.hpp"

#include <fmt/format.h>

#include "arena/base/output_file.hpp"
#include "arena/base/unicode.hpp"
#include "arena/base/words.hpp"
#include "arena/process/sandbox.hpp"
#include "engine/support/text.hpp"

namespace tiaojia::arena {
namespace {

bool lies_in(const std::filesystem::path& file, const std::filesystem::path& folder) {
  std::error_code ignored;
  auto place = weakly_canonical(absolute(file), ignored);
  while (!equivalent(folder, place, ignored)) {
    if (!place.has_relative_path()) return false;
    place = place.parent_path();
  }
  return true;
}

/// Returns which candidates were stored players.
std::vector<bool> recognise_players(OpenEvent& event, const std::vector<Candidate>& candidates,
                                    bool pass_over_changed) {
  std::vector<bool> taken(candidates.size());
  const PlaySettings& play = event.plan.play;
  const std::size_t leaders = play.format.is_gauntlet() ? play.format.seeds
                              : play.sprt || play.format.kind == Format::Kind::placing ? 1
                                                                                       : 0;
  for (std::size_t place = 0; place < event.plan.players.size(); ++place) {
    Entrant& stored = event.plan.players[place];
    const RowId id = event.record.players[place];
    event.absent.push_back(true);
    if (event.record.has_withdrawn(id)) continue;
    const std::string name = printable(stored.engine.name);
    std::size_t i = std::ranges::find(candidates, id, &Candidate::id) - candidates.begin();
    if (i == taken.size()) {
      for (i = 0;
           i < taken.size() && (taken[i] || candidates[i].engine.name != stored.engine.name);)
        ++i;
    }
    if (i == taken.size())
      refuse_change(event, fmt::format("its player {} is missing", name),
                    "Bring it back, withdraw it, or give this run another -event name");
    if (place < leaders && i >= leaders)
      refuse_change(event, fmt::format("{} came first among the players", name));
    taken[i] = true;
    const Preflight& trial = candidates[i].trial;
    if (!trial.failure.empty()) continue;
    if (const std::string change = change_in(stored, *trial.entrant); !change.empty()) {
      const std::string problem = fmt::format("{} is now another player, since {}", name, change);
      if (place < leaders)
        refuse_change(event, problem, "Undo that, or start an event with another name");
      if (!pass_over_changed) {
        refuse_change(
            event, problem,
            fmt::format("Undo that, start an event with another name, or take it as a "
                        "resubmission: tiaojia-arena replace -db {} -event {} -player {}",
                        shell_quoted(event.store->path().string()), shell_quoted(event.record.name),
                        shell_quoted(event.store->players().at(id).label)));
      }
      event.notes.push_back(problem + "; it is left out");
      continue;
    }
    event.absent.back() = false;
    for (const std::string& file : take_over(stored, *trial.entrant)) {
      event.notes.push_back(fmt::format(
          "{} was not there when the event began; if {} reads it, it is another player now",
          printable(file), name));
    }
  }
  return taken;
}

/// A name that was changed in order to hide it must not come back with a successor.
void pass_on_label(Store& store, RowId forerunner, RowId heir) {
  const auto players = store.players();
  // Without the number that tells it from another, but "C# bot" is whole.
  const auto stem = [&](const PlayerRecord& player) {
    const std::string start = player.label.substr(0, player.label.rfind('#'));
    const auto has_it = [&](const auto& row) { return row.second.label == start; };
    return start == player.name || std::ranges::any_of(players, has_it) ? start : player.label;
  };
  const PlayerRecord& old = players.at(forerunner);
  if (stem(old) != old.name && stem(players.at(heir)) == old.name)
    store.relabel_player(heir, store.unused_player_label(stem(old)));
}

}  // namespace

void refuse_outputs_in(const EngineSettings& program, const SessionSettings& session,
                       const std::filesystem::path& database) {
  const std::string name = printable(program.name);
  std::vector<std::filesystem::path> files = program.named_paths();
  files.push_back(program.working_folder() / program.command);
  for (const auto& output : {session.pgn_file, session.log_file}) {
    std::error_code ignored;
    if (!exists(output, ignored) ||
        std::ranges::none_of(files, [&](const auto& file) { return same_file(output, file); }))
      continue;
    throw UsageError(fmt::format("{} is a file of {}, and cannot take -pgnout or -log too",
                                 output.string(), name));
  }
  // It would be another player after every game, and reading a database drops our locks on it.
  std::vector<std::filesystem::path> folders =
      program.sandboxed ? paths_shown_to(program) : std::vector<std::filesystem::path>();
  for (const auto& path : program.files) folders.push_back(program.working_folder() / path);
  for (const auto& output : {database, session.pgn_file, session.log_file, session.log_folder}) {
    for (const auto& folder : folders) {
      if (output.empty() || !lies_in(output, folder)) continue;
      throw UsageError(fmt::format("{}, a folder of {}, holds {}, which this run writes to",
                                   folder.lexically_normal().string(), name, output.string()));
    }
  }
}

void try_candidates(std::vector<Candidate>& candidates, OpenEvent& event,
                    const std::filesystem::path& database, const HostMaker& make_host) {
  if (event.session.sandbox) require_sandbox();
  std::vector<EngineSettings> players;
  for (Candidate& candidate : candidates) {
    candidate.engine.sandboxed = event.session.sandbox;
    candidate.engine.frozen_when_idle = event.session.freeze_idle;
    refuse_outputs_in(candidate.engine, event.session, database);
    players.push_back(candidate.engine);
  }
  auto trials = preflight(players, event.plan, event.session.concurrency, make_host);

  const Format& format = event.plan.play.format;
  Words failures;
  bool has_opponent = !format.is_gauntlet();
  bool has_needed = true;
  for (std::size_t i = 0; i < candidates.size(); ++i) {
    Candidate& candidate = candidates[i];
    Preflight& trial = candidate.trial = std::move(trials[i]);
    if (trial.failure.empty() && candidate.expected) {
      const std::string change = change_in(*candidate.expected, *trial.entrant);
      if (!change.empty()) trial.failure = "it has changed, since " + change;
    }
    const std::string name = printable(candidate.engine.name);
    if (trial.failure.empty()) {
      for (const std::string& remark : trial.remarks)
        event.notes.push_back(fmt::format("{} {}", name, remark));
      has_opponent = has_opponent || std::cmp_greater_equal(i, format.seeds);
      continue;
    }
    has_needed = has_needed && !candidate.is_needed;
    failures.push_back(fmt::format(
        "{}{}: {}", candidate.is_needed && format.is_gauntlet() ? "the gauntlet's seed " : "", name,
        trial.failure));
    event.notes.push_back("left out " + failures.back());
  }
  const bool can_go_on = has_opponent && has_needed && candidates.size() - failures.size() >= 2;
  if (failures.empty() || (event.session.skip_broken && can_go_on)) return;
  throw std::runtime_error(fmt::format("{} cannot play{}:\n  {}",
                                       counted(std::ssize(failures), "player"),
                                       can_go_on      ? " (-skip-broken goes on without)"
                                       : has_opponent ? ""
                                                      : ", so the gauntlet has no opponent",
                                       fmt::join(failures, "\n  ")));
}

void enter_candidates(OpenEvent& event, const std::vector<Candidate>& candidates,
                      bool pass_over_changed) {
  const std::vector<bool> known = recognise_players(event, candidates, pass_over_changed);
  const auto has_entered = [&](RowId id) {
    return std::ranges::count(event.record.players, id) != 0;
  };
  for (std::size_t i = 0; i < known.size(); ++i) {
    const Preflight& trial = candidates[i].trial;
    RowId id = candidates[i].id;
    if (known[i] || !trial.failure.empty() || has_entered(id)) continue;
    for (int copy = 1; id == 0 || has_entered(id); ++copy)
      id = event.store->add_player(player_record(*trial.entrant, copy)).id;
    if (candidates[i].forerunner != 0) pass_on_label(*event.store, candidates[i].forerunner, id);
    event.record.players.push_back(id);
    event.plan.players.push_back(*trial.entrant);
    event.absent.push_back(false);
  }
}

void refuse_change(const OpenEvent& event, const std::string& change, std::string_view advice) {
  throw std::runtime_error(fmt::format("cannot go on with the event '{}': {}. {}",
                                       printable(event.record.name), change, advice));
}

}  // namespace tiaojia::arena
