#pragma once

#include "arena/runner/runner.hpp"
#include "arena/settings/flags.hpp"

// What `resume` and `replace` share.
namespace tiaojia::arena {

inline bool is_flag_of_resume(const Flag& flag) {
  return flag.group == Flag::Group::session || flag.name == "tables";
}

/// With `replaced`, the uses of -engine are that player's resubmission.
inline int go_on_with(const EventRecord& event, const std::string& database,
                      const std::vector<Directive>& given,
                      const std::optional<std::string>& replaced = {}) {
  RunSettings settings{.session = stored_session(event)};
  // A shard's own database goes on with that shard, and a merged one with the whole event.
  if (event.shards.size() == 1) settings.session.shard = event.shards[0];
  apply_directives(settings, given);
  if (settings.play.tables.any()) throw UsageError("-tables: win= and draw= cannot change");
  if (settings.engines.size() > 1) throw UsageError("replace takes one -engine");
  std::optional<Resubmission> resubmission;
  if (replaced) resubmission = {*replaced, settings.engines};
  return run_event(settings.session, database, {}, [&](const HostMaker& make_host) {
    OpenEvent open = reopen_event(database, event.name, settings.session, make_host, resubmission);
    open.notes.insert(open.notes.end(), settings.notes.begin(), settings.notes.end());
    return open;
  });
}

}  // namespace tiaojia::arena
