#include "arena/event/admission.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <limits>
#include <set>

#include "arena/base/output_file.hpp"
#include "arena/base/unicode.hpp"
#include "arena/base/words.hpp"
#include "arena/event/reconcile.hpp"
#include "arena/event/resubmissions.hpp"
#include "arena/players/identity.hpp"
#include "arena/players/matcher.hpp"
#include "arena/players/player_files.hpp"
#include "arena/players/trial.hpp"
#include "arena/schedulers/formats.hpp"
#include "arena/standings/rating_report.hpp"
#include "arena/worker/trials.hpp"
#include "engine/support/parallel.hpp"

namespace tiaojia::arena {
namespace {

void hold_trials(EventRequest& request, const std::vector<std::string>& books, VariantCache& cache,
                 const std::filesystem::path& database) {
  EventSpec& spec = request.spec;
  const SessionSettings& session = spec.session;
  std::vector<Candidate>& candidates = request.candidates;
  require_guards(session);
  for (Candidate& candidate : candidates) {
    apply_guards(candidate.engine, session);
    refuse_outputs_in(candidate.engine, session, database);
  }
  TrialSettings trial = trial_settings(spec, first_lines(books), cache);
  trial.needs_moves = spec.sprt || format_of(spec).is_strict;
  trial.our_files = database_files(database);
  for (const auto& file : {session.pgn_file, session.log_file, session.log_folder}) {
    if (!file.empty()) trial.our_files.push_back(file);
  }
  std::vector<TrialReport> reports(candidates.size());
  in_parallel(session.concurrency, candidates.size(), [&](std::size_t i) {
    if (!candidates[i].failure.empty()) return;
    reports[i] = hold_trial(candidates[i], trial, cache.make_host()(candidates[i].engine.name));
  });
  for (std::size_t i = 0; i < candidates.size(); ++i) {
    EngineSettings& engine = candidates[i].engine;
    if (!candidates[i].failure.empty()) continue;
    if (const auto& prepare = format_of(spec).prepare)
      prepare(spec, engine, reports[i].options, request.notes);
    for (const std::string& remark : reports[i].remarks)
      request.notes.push_back(fmt::format("{} {}", printable(engine.name), remark));
  }
}

}  // namespace

void drop_withdrawn(const EventRecord& stored, EventRequest& request) {
  const auto matches = match_players(stored, request.candidates, true);
  std::set<std::size_t, std::greater<>> gone;
  for (std::size_t index = 0; index < matches.size(); ++index) {
    if (!matches[index] || !stored.players[index].withdrawn) continue;
    gone.insert(*matches[index]);
    request.notes.push_back(fmt::format("left out {}: it has been withdrawn",
                                        printable(stored.players[index].engine.name)));
  }
  for (const std::size_t index : gone) request.candidates.erase(request.candidates.begin() + index);
}

void try_candidates(EventRequest& request, const std::vector<std::string>& books,
                    const EventRecord* stored, VariantCache& cache,
                    const std::filesystem::path& database) {
  EventSpec& spec = request.spec;
  const EventFormat& format = format_of(spec);
  std::vector<Candidate>& candidates = request.candidates;
  hold_trials(request, books, cache, database);
  choose_versions(stored, request);

  const std::size_t leaders = leaders_of(spec);
  Words failures;
  bool has_needed = true;
  bool has_opponent = candidates.size() <= leaders;
  for (std::size_t i = 0; i < candidates.size(); ++i) {
    Candidate& candidate = candidates[i];
    const std::string name = printable(candidate.engine.name);
    if (candidate.failure.empty()) {
      has_opponent = has_opponent || i >= leaders;
      continue;
    }
    const bool is_needed = (i < leaders && (stored == nullptr || format.has_spare_opponents)) ||
                           candidate.replaces != 0;
    has_needed = has_needed && !is_needed;
    failures.push_back(fmt::format("{}{}: {}", name,
                                   is_needed && candidates.size() > 1 ? ", who is required" : "",
                                   candidate.failure));
    request.notes.push_back("left out " + failures.back());
  }
  const bool can_go_on = has_opponent && has_needed &&
                         std::ssize(candidates) - std::ssize(failures) >= format.min_players;
  if (failures.empty() || (can_go_on && (spec.session.skip_broken || format.has_spare_opponents)))
    return;
  throw std::runtime_error(fmt::format("{} cannot play{}:\n  {}",
                                       counted(std::ssize(failures), "player"),
                                       can_go_on ? " (-skip-broken leaves them out)"
                                       : has_opponent || leaders == 0 ? ""
                                                                      : ", so no opponent is left",
                                       fmt::join(failures, "\n  ")));
}

void seed_by_rating(Store& store, EventRequest& request) {
  std::map<std::string, int> ranks;
  for (const RatedPlayer& player :
       rate(results_from_store(store), {.each_variant = false}).overall.players)
    ranks[player.name] = player.rank;
  std::vector<PlayerRecord> rated;
  std::map<std::string, PlayerRecord> newest;
  for (const auto& [id, player] : store.players()) {
    if (ranks.contains(player.label)) newest[player.name] = rated.emplace_back(player);
  }
  std::multimap<int, Candidate> by_rank;
  for (Candidate& candidate : request.candidates) {
    const auto matches = match_players(rated, {candidate});
    const auto match = std::ranges::find(matches, std::optional<std::size_t>(0));
    const PlayerRecord* rated_as =
        match == matches.end() ? nullptr : &rated[match - matches.begin()];
    const std::string& name = candidate.engine.name;
    if (rated_as == nullptr && newest.contains(name)) rated_as = &newest[name];
    if (rated_as != nullptr && rated_as->id != candidate.predecessor &&
        rated_as->fingerprint != PlayerIdentity(candidate).fingerprint())
      request.notes.push_back(printable(
          fmt::format("{} has changed and has no rating yet, so it is seeded by the rating of {}",
                      name, rated_as->label)));
    by_rank.emplace(
        rated_as != nullptr ? ranks.at(rated_as->label) : std::numeric_limits<int>::max(),
        std::move(candidate));
  }
  request.candidates.clear();
  for (auto& [rank, candidate] : by_rank) request.candidates.push_back(std::move(candidate));
}

}  // namespace tiaojia::arena
