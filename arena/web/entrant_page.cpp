#include "arena/web/entrant_page.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "arena/base/unicode.hpp"
#include "arena/event/progress.hpp"
#include "arena/model/public_detail.hpp"
#include "arena/standings/results.hpp"

namespace tiaojia::arena {
namespace {

constexpr std::string_view entrant_page_head = R"(<!DOCTYPE html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
:root { color-scheme: light dark; font: 16px/1.5 system-ui, sans-serif }
body { max-width: 60rem; margin: auto; padding: 1rem; overflow-wrap: anywhere }
pre { white-space: pre-wrap; background: #8882; padding: .75rem; font-size: .85rem }
summary { cursor: pointer }
</style>
)";

std::string html_text(std::string_view text) {
  std::string html;
  for (const char c : without_controls(text))
    html += c == '<' ? "&lt;" : c == '>' ? "&gt;" : c == '&' ? "&amp;" : std::string(1, c);
  return html;
}

/// What an engine wrote is stored as one line.
std::string html_lines(std::string text) {
  for (std::size_t at = 0; (at = text.find("\\n", at)) != std::string::npos;)
    text.replace(at, 2, "\n");
  return "<pre>" + html_text(text) + "</pre>\n";
}

std::string version_section(Store& store, const EventRecord& event, const Participant& player) {
  const std::string version = store.player(player.id).version;
  std::string forfeits;
  std::string others;
  const GameFilter filter{
      .events = {event.id}, .with_withdrawn = player.withdrawn, .player = player.id};
  store.read_games(filter, [&](const GameRecord& game) {
    const int side = game.p1 == player.id ? 0 : 1;
    const bool forfeited = is_forfeit(game.reason) && game.result == loss_for(side);
    const std::string outcome = outcome_for(game, side);
    (forfeited ? forfeits : others) += fmt::format(
        "<details{}><summary>Game {}, as player {} against {}: {}</summary>{}</details>\n",
        forfeited && forfeits.empty() ? " open" : "", game.number, side + 1,
        html_text(store.player(side == 0 ? game.p2 : game.p1).label),
        forfeited ? fmt::format("forfeited ({})", name_of(game.reason)) : html_text(outcome),
        html_lines(fmt::format("{}position {}{} moves {}", forfeited ? game.detail + "\n\n" : "",
                               game.opening.empty() ? "startpos" : "fen ", game.opening,
                               game.moves)));
  });
  return fmt::format("<h3>{}{}{}</h3>\n{}{}", html_text(player.label),
                     version.empty() ? "" : ", version " + html_text(version),
                     player.replaced    ? " (replaced)"
                     : player.withdrawn ? " (withdrawn)"
                                        : "",
                     forfeits, others);
}

/// Empty if the entrant took no part in the event. Adds all entrants' names to `known`.
std::string event_section(Store& store, const EventRecord& event, const std::string& name,
                          std::set<std::string>& known) {
  const Words entrants = entrant_names(event);
  known.insert(entrants.begin(), entrants.end());
  // Its submissions come under the name that it had before any renaming.
  std::set<std::string> own_names = {name};
  std::vector<int> versions;
  for (int index = 0; index < std::ssize(entrants); ++index) {
    const Participant& player = event.players[index];
    if (entrants[index] != name && player.label != name) continue;
    versions.insert(player.replaced && !versions.empty() && !event.players[versions[0]].replaced
                        ? versions.begin() + 1
                        : versions.begin(),
                    index);
    own_names.insert(player.engine.name);
  }
  std::string html;
  for (const Rejection& rejection : event.rejections) {
    known.insert(rejection.name);
    if (own_names.contains(rejection.name))
      html.insert(0, fmt::format("<h3>A submission was not taken, at {}</h3>\n{}",
                                 html_text(rejection.time), html_lines(rejection.reason)));
  }
  for (const int index : versions) html += version_section(store, event, event.players[index]);
  if (html.empty()) return "";
  const std::vector<PointsRow> table = points_table(store, event);
  for (const PointsRow& row : table) {
    if (std::ranges::count(versions, row.player) == 0) continue;
    html.insert(0, fmt::format("<p>Rank {} of {}. Points: {}. Games: {}.</p>\n", row.rank,
                               table.size(), row.points, row.tally.games()));
  }
  return fmt::format("<h2>{}</h2>\n{}", html_text(event.name), html);
}

}  // namespace

std::string entrant_page(Store& store, const std::string& name,
                         const std::vector<std::string>& events) {
  std::string sections;
  std::set<std::string> known;
  store.as_of_now([&] {
    for (const std::string& event : events)
      sections += event_section(store, store.require_event(event), name, known);
    if (!events.empty()) return;
    for (const EventRecord& event : store.events())
      sections += event_section(store, event, name, known);
  });
  if (sections.empty()) fail_on_unknown("player", name, {known.begin(), known.end()});
  return fmt::format("{0}<title>{1}</title>\n<h1>{1}</h1>\n{2}</html>\n", entrant_page_head,
                     html_text(name), sections);
}

}  // namespace tiaojia::arena
