#include "arena/cli/event_request.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "arena/base/errors.hpp"
#include "arena/base/unicode.hpp"
#include "arena/cli/earlier_events.hpp"
#include "arena/cli/entrants.hpp"
#include "arena/runner/runner.hpp"
#include "arena/schedulers/formats.hpp"

namespace tiaojia::arena {
namespace {

Words formats_where(const std::function<bool(const EventFormat&)>& holds) {
  Words names;
  for (const EventFormat& format : formats()) {
    if (holds(format)) names.push_back(format.name);
  }
  return names;
}

}  // namespace

bool is_flag_of(const std::string& command, const Flag& flag) {
  const auto takes_it = [&](const EventFormat& format) { return format.takes(flag.name); };
  return std::ranges::none_of(formats(), takes_it) ||
         std::ranges::any_of(formats(), [&](const EventFormat& format) {
           return format.command == command && takes_it(format);
         });
}

void check_format_flags(const EventRequest& request) {
  const EventSpec& spec = request.spec;
  for (const auto& [name, is_given] : {std::pair{"shard", spec.session.shard.has_value()},
                                       {"sprt", spec.sprt.has_value()},
                                       {"playoffs", spec.format.playoffs != Format().playoffs},
                                       {"error", spec.format.wanted_error != Format().wanted_error},
                                       {"param", !spec.tuned.empty()},
                                       {"seeding", request.seed_by_rating}}) {
    const auto takes_it = [flag = name](const EventFormat& format) { return format.takes(flag); };
    require(!is_given || takes_it(format_of(spec)),
            fmt::format("-{} needs -tournament {}, and this event's format is {}", name,
                        fmt::join(formats_where(takes_it), " or "), spec.format.kind));
  }
  require(!spec.session.shard || !spec.sprt,
          "-shard cannot be used with -sprt, which must count the games in order");
  require(spec.sprt || !spec.session.expected, "-expect needs -sprt");
}

EventRequest request_of(const std::string& command, RunSettings& settings,
                        const std::filesystem::path& database) {
  const Words offered = formats_where([&](auto& format) { return format.command == command; });
  std::string& kind = settings.play.format.kind;
  if (!settings.has_flag("tournament")) kind = offered.at(0);
  require(std::ranges::count(offered, kind) > 0,
          fmt::format("-tournament '{}' is not one of {}", printable(kind, 40),
                      fmt::join(offered, ", ")));
  const EventFormat& format = format_of(settings.play);
  if (!format.takes("seeds") && std::exchange(settings.play.format.seeds, 1) != 1)
    settings.notes.emplace_back("-seeds is ignored without -tournament gauntlet");

  Entrants entrants(settings, settings.engine_folders.empty() ? "" : database);
  entrants.take_folders();
  EventRequest request = request_from_flags(settings);
  for (Candidate& candidate : request.candidates) candidate.engine.name += format.name_suffix;
  entrants.add_stored(request);
  check_format_flags(request);
  take_from_earlier_events(request, settings, database);
  const bool has_enough = std::ssize(request.candidates) >= format.min_players;
  // The notes say why entrants were passed over.
  request.notes.insert(request.notes.begin(), settings.notes.begin(), settings.notes.end());
  require(has_enough,
          fmt::format(
              "{}: give -engine cmd=PROGRAM{}, or -engines DIR{}{}",
              format.min_players > 1 ? "an event needs at least two players" : "name the engine",
              format.min_players > 1 ? " twice" : "", request.notes.empty() ? "" : "\n  ",
              fmt::join(request.notes, "\n  ")));
  settle(request, settings);
  return request;
}

int run_as_asked(const std::string& command, RunSettings& settings,
                 const std::filesystem::path& database, const std::filesystem::path& event_file) {
  std::vector<std::filesystem::path> inputs = input_files(settings);
  inputs.push_back(event_file);
  return run_event(request_of(command, settings, database), database, inputs);
}

}  // namespace tiaojia::arena
