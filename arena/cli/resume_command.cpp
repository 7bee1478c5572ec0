#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <memory>

#include "arena/base/errors.hpp"
#include "arena/cli/resumption.hpp"
#include "arena/cli/run_flags.hpp"
#include "arena/event/progress.hpp"
#include "arena/runner/runner.hpp"

namespace tiaojia::arena {
namespace {

/// Without a name, picks the newest unfinished event. If there is none, picks the newest event that
/// was not imported. The caller then reports that it is running or finished.
EventRecord event_to_resume(const std::string& database, const std::string& name) {
  Store store(database, Store::Mode::existing);
  if (!name.empty()) return store.require_event(name);
  std::optional<EventRecord> unfinished;
  std::optional<EventRecord> played;
  for (const EventRecord& event : store.events()) {
    const EventState state = status_of(store, event).state;
    if (state == EventState::unfinished) unfinished = event;
    if (state != EventState::imported) played = event;
  }
  if (!played) throw std::runtime_error(store.path().string() + " holds no event to resume");
  return unfinished.value_or(*played);
}

}  // namespace

void define_resume_command(Command& command) {
  command.summary = "Finish an interrupted event, with the settings stored in the database";
  command.example = "tiaojia-arena resume -db results.db -event new-vs-old -concurrency 4";
  const auto name = std::make_shared<std::string>();
  command.flags.add_option("--event", *name, "The event (default: the newest unfinished one)")
      ->type_name("NAME");
  const auto given = declare_run_flags(command, is_flag_of_resume);

  command.flags.get_option("--tables")
      ->type_name("DIR")
      ->description("The tables, if they have moved");

  command.run = [&command, name, given] {
    const EventRecord event = event_to_resume(command.database, *name);
    return go_on_with(event, command.database, given());
  };
}

}  // namespace tiaojia::arena
