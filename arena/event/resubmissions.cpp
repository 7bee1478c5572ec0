#include "arena/event/resubmissions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "arena/base/errors.hpp"
#include "arena/base/unicode.hpp"
#include "arena/event/progress.hpp"
#include "arena/event/reconcile.hpp"
#include "arena/players/identity.hpp"
#include "arena/players/kept_copy.hpp"

namespace tiaojia::arena {

void unpack_copies(EventRequest& request, Store* store) {
  for (Candidate& candidate : request.candidates) {
    const std::string& copy = candidate.engine.copy;
    move_into_copy(candidate.engine);
    if (copy.empty() || is_unpacked(copy)) continue;
    if (store == nullptr || !store->has_copy(copy))
      throw Damaged(fmt::format("the copy of {} is missing", printable(candidate.engine.name)));
    unpack_copy(copy, store->copy(copy));
  }
}

void refuse_late_resubmissions(Store& store, const EventRecord& stored, EventRequest& request) {
  for (Candidate& candidate : request.candidates) {
    const auto is_namesake = [&](auto& player) {
      return player.engine.name == candidate.engine.name;
    };
    try {
      if (!candidate.engine.copy.empty() && std::ranges::none_of(stored.players, is_namesake)) {
        EventSpec larger = stored;
        larger.players.push_back(candidate);
        format_of(larger).rounds(larger, request.rounds);
      }
      if (candidate.replaces == 0) continue;
      const int index = index_of(stored, candidate.replaces);
      if (stored.sprt || index < leaders_of(stored))
        throw RefusedChange(printable(stored.players[index].label) + " plays in every game",
                            "Start a new event");
      EventRecord rehearsal = stored;
      load_scheduler(store, rehearsal)->hand_over(index, index);
    } catch (const RefusedChange& refusal) {
      candidate.failure = refusal.what();
    }
  }
}

void choose_versions(const EventRecord* stored, EventRequest& request) {
  std::set<RowId> outdated;
  std::vector<Candidate> chosen;
  for (Candidate& candidate : request.candidates) {
    const EngineSettings& engine = candidate.engine;
    std::string& failure = candidate.failure;
    if (!engine.copy.empty() && !failure.empty()) {
      // The copy's folder differs in each run, so remove it from the message.
      const std::string folder = (engine.folder / "").string();
      for (std::size_t at = 0; (at = failure.find(folder)) != std::string::npos;)
        failure.erase(at, folder.size());
      request.spec.rejections.push_back({engine.name, utc_now(), failure});
    }
    if (candidate.replaces != 0 && !request.must_replace) {
      if (!failure.empty()) {
        request.notes.push_back(
            fmt::format("{} keeps its previous version, since its new version fails: {}",
                        printable(engine.name), failure));
        continue;
      }
      const Participant& old = stored->players[index_of(*stored, candidate.replaces)];
      outdated.insert(old.id);
      // Only files that the player does not read have changed, so it is the same player.
      if (change_in(old, candidate).empty()) candidate.id = std::exchange(candidate.replaces, 0);
    }
    chosen.push_back(std::move(candidate));
  }
  // Drop each outdated version. It comes before its replacement in the list.
  request.candidates.clear();
  for (Candidate& candidate : chosen) {
    if (outdated.erase(candidate.id) == 0) request.candidates.push_back(std::move(candidate));
  }
}

void add_rejection(std::vector<Rejection>& all, const Rejection& latest) {
  constexpr int max_of_an_entrant = 20;
  const auto before = std::find_if(all.rbegin(), all.rend(),
                                   [&](const Rejection& one) { return one.name == latest.name; });
  if (before != all.rend() && before->reason == latest.reason) return;
  if (std::ranges::count(all, latest.name, &Rejection::name) >= max_of_an_entrant)
    all.erase(std::ranges::find(all, latest.name, &Rejection::name));
  all.push_back(latest);
}

}  // namespace tiaojia::arena
