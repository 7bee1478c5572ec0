#pragma once

#include <optional>
#include <string>
#include <vector>

#include "arena/base/unicode.hpp"
#include "arena/cli/entrants.hpp"
#include "arena/cli/event_request.hpp"
#include "arena/event/event_edits.hpp"
#include "arena/event/open_event.hpp"
#include "arena/runner/runner.hpp"
#include "arena/settings/submissions.hpp"

// What `resume` and `replace` share.
namespace tiaojia::arena {

inline bool is_flag_of_resume(const Flag& flag) {
  return flag.group == Flag::Group::session || flag.name == "tables" || flag.name == "no-sandbox";
}

/// Resumes the event. If `replaced` names a player, -engine describes that player's resubmission.
inline int go_on_with(const EventRecord& event, const std::string& database,
                      const std::vector<Directive>& given,
                      const std::optional<std::string>& replaced = {}) {
  EventRequest request = request_to_resume(event);
  RunSettings settings{.session = request.spec.session};
  apply_directives(settings, given);
  require(!settings.play.tables.any(),
          "-tables: win= and draw= cannot change once an event has begun");
  require(settings.engines.size() <= 1, "replace takes one -engine");
  request.spec.session = settings.session;
  request.notes = settings.notes;
  request.unconfined = settings.unconfined;
  check_format_flags(request);
  if (replaced) {
    const Participant& old = event.players[index_in_event(event, *replaced)];
    const auto take = [&](const std::filesystem::path& submission) {
      try {
        return Entrants(settings, database).take(submission);
      } catch (const Interrupted&) {
        throw;
      } catch (const std::runtime_error& reason) {
        throw std::runtime_error("cannot take " + printable(submission.string()) + ": " +
                                 reason.what());
      }
    };
    request.must_replace = true;
    std::erase_if(request.candidates, [&](const Candidate& other) { return other.id == old.id; });
    request.candidates.push_back(
        {{.engine = resubmitted(old.engine, settings.engines, request.notes, take),
          .predecessor = old.id},
         "",
         old.id});
  }
  return run_event(std::move(request), database);
}

}  // namespace tiaojia::arena
