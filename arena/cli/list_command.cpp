#include <fmt/format.h>

#include <fmt/ranges.h>
#include <CLI/CLI.hpp>
#include <memory>
#include <nlohmann/json.hpp>

#include "arena/base/text_table.hpp"
#include "arena/base/unicode.hpp"
#include "arena/base/words.hpp"
#include "arena/cli/command.hpp"
#include "arena/cli/print.hpp"
#include "arena/event/progress.hpp"

namespace tiaojia::arena {
namespace {

struct ListedEvent {
  EventRecord record;
  EventStatus status;
  std::vector<std::string> players{};
  std::vector<std::string> variants{};
  std::vector<std::string> withdrawn{};
};

std::vector<ListedEvent> listed_events(Store& store) {
  std::vector<ListedEvent> listed;
  for (const EventRecord& event : store.events()) {
    ListedEvent& entry = listed.emplace_back(ListedEvent{event, status_of(store, event)});
    for (const Participant& player : event.players)
      (player.withdrawn ? entry.withdrawn : entry.players).push_back(player.label);
    for (const EventVariant& variant : event.variants) entry.variants.push_back(variant.label);
  }
  return listed;
}

std::string few_or_count(const std::vector<std::string>& names, std::string_view noun) {
  if (names.size() > 3) return counted(std::ssize(names), noun);
  return fmt::format("{}", fmt::join(names, ", "));
}

std::string lacking_shards_text(const ListedEvent& event) {
  const auto line = [&](std::string_view kind, const std::vector<int>& shards) -> std::string {
    if (shards.empty()) return "";
    // The list has the form that Slurm's --array takes.
    return fmt::format("{}: {} shard{} {} of {}\n", printable(event.record.name), kind,
                       shards.size() == 1 ? "" : "s", fmt::join(shards, ","),
                       event.status.shard_count);
  };
  return line("missing", event.status.missing_shards) +
         line("unfinished", event.status.unfinished_shards);
}

std::string event_list_text(const std::vector<ListedEvent>& events) {
  using enum TextTable::Align;
  TextTable table({{"Event", left},
                   {"Created (UTC)", left},
                   {"Games", right},
                   {"State", left},
                   {"Variants", left},
                   {"Players", left}});
  std::string shards;
  for (const ListedEvent& event : events) {
    const EventRecord& record = event.record;
    std::string created = record.created.substr(0, 16);
    std::ranges::replace(created, 'T', ' ');
    std::string games = fmt::to_string(event.status.games);
    if (record.planned_games > 0) games += fmt::format("/{}", record.planned_games);
    std::string state(name_of(event.status.state));
    if (record.sprt) state += fmt::format(", SPRT {}", event.status.verdict.name());
    if (is_exam(record)) state += fmt::format(", {} exam", record.format.task);
    table.add_row({record.name, created, games, state, few_or_count(event.variants, "variant"),
                   few_or_count(event.players, "player")});
    shards += lacking_shards_text(event);
    if (!event.withdrawn.empty())
      shards += printable(fmt::format("{}: withdrawn: {}", record.name,
                                      fmt::join(event.withdrawn, ", "))) +
                '\n';
  }
  return table.text() + shards;
}

std::string event_list_json(const std::vector<ListedEvent>& events) {
  using Listing = nlohmann::ordered_json;
  Listing list = Listing::array();
  for (const auto& [record, status, players, variants, withdrawn] : events) {
    const auto& [decision, stuck] = status.verdict;
    list.push_back(
        {{"name", record.name},
         {"id", record.uid},
         {"created", record.created},
         {"state", name_of(status.state)},
         {"games", status.games},
         {"planned_games", record.planned_games > 0 ? Listing(record.planned_games) : Listing()},
         {"players", players},
         {"withdrawn", withdrawn},
         {"variants", variants},
         {"sprt", record.sprt ? Listing(to_string(decision)) : Listing()},
         {"exam", is_exam(record) ? Listing(record.format.task) : Listing()},
         {"stuck", stuck.empty() ? Listing() : Listing(stuck)},
         {"shards", status.shard_count > 0 ? Listing(status.shard_count) : Listing()},
         {"missing_shards", status.missing_shards},
         {"unfinished_shards", status.unfinished_shards}});
  }
  return Listing{{"events", list}}.dump(-1, ' ', false, Listing::error_handler_t::replace) + '\n';
}

}  // namespace

void define_list_command(Command& command) {
  command.summary = "List a database's events and their progress";
  command.example = "tiaojia-arena list -db results.db";
  const auto json = std::make_shared<bool>(false);
  command.flags.add_flag("--json", *json, "Print JSON");
  command.run = [&command, json] {
    Store store(command.database, Store::Mode::existing);
    const auto events = listed_events(store);
    print_format("{}", *json ? event_list_json(events) : event_list_text(events));
    return 0;
  };
}

}  // namespace tiaojia::arena
