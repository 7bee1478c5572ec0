#include "arena/transfer/intake.hpp"

#include <SQLiteCpp/SQLiteCpp.h>
#include <SQLiteCpp/VariadicBind.h>
#include <fmt/format.h>

#include <stdexcept>

#include "arena/base/unicode.hpp"
#include "arena/base/words.hpp"

namespace tiaojia::arena {
namespace {

std::string renaming(std::string_view kind, std::string_view name, std::string_view new_name) {
  return fmt::format("The {0} '{1}' is '{2}' here, since another {0} has that name.", kind,
                     printable(name), printable(new_name));
}

}  // namespace

std::string IntakeSummary::text(const std::string& source) const {
  std::string text = fmt::format("{}: added {}", printable(source), counted(added, "game"));
  if (known > 0) text += fmt::format("; {} there already", known);
  if (differing > 0) {
    text += fmt::format("; {} there already with other moves or another result, left as stored",
                        differing);
  }
  text += '\n';
  for (const std::string& sentence : remarks) text += "  " + sentence + '\n';
  return text;
}

template <typename Record>
RowId Intake::add_labelled(const Record& wanted, const std::string& kind,
                           Record (Store::*add)(Record)) {
  const RowId newest =
      store_.sql().execAndGet(fmt::format("SELECT max(id) FROM {}s", kind)).getInt64();
  const Record stored = (store_.*add)(wanted);
  const std::string label = valid_utf8(wanted.label.empty() ? wanted.name : wanted.label);
  if (stored.id <= newest || stored.label == label) return stored.id;
  // Otherwise `bot` and `bot#2` would swap labels whenever the second came first.
  auto& relabel =
      store_.prepared(fmt::format("UPDATE OR IGNORE {}s SET label = ? WHERE id = ?", kind));
  SQLite::bind(relabel, label, stored.id);
  if (relabel.exec() == 0) summary_.remarks.push_back(renaming(kind, label, stored.label));
  return stored.id;
}

RowId Intake::add_player(const PlayerRecord& player) {
  return add_labelled(player, "player", &Store::add_player);
}

RowId Intake::add_variant(const VariantRecord& variant) {
  return add_labelled(variant, "variant", &Store::add_variant);
}

RowId Intake::add_event(EventRecord& event) {
  event.id = 0;
  name_event(event);
  return event.id;
}

void Intake::name_event(EventRecord& event) {
  const std::string name = valid_utf8(event.name);
  event.name = store_.unused_event_name(name);
  store_.save_event(event);
  if (event.name != name) summary_.remarks.push_back(renaming("event", name, event.name));
}

bool Intake::add_game(const GameRecord& game) {
  if (store_.add_game(game)) {
    ++summary_.added;
    return true;
  }
  auto& stored = store_.prepared(
      "SELECT (p1, p2, variant) = (?, ?, ?), (result, line) = (?, ?), name FROM games "
      "JOIN events ON events.id = event WHERE event = ? AND number = ?");
  const auto line = line_hash(valid_utf8(game.opening), valid_utf8(game.moves));
  SQLite::bind(stored, game.p1, game.p2, game.variant, static_cast<int>(game.result),
               static_cast<std::int64_t>(line), game.event, game.number);
  stored.executeStep();
  const bool same_meeting = stored.getColumn(0).getInt() != 0;
  ++(stored.getColumn(1).getInt() != 0 ? summary_.known : summary_.differing);
  const std::string event = stored.getColumn(2).getString();
  stored.reset();
  if (!same_meeting) {
    throw std::runtime_error(
        fmt::format("game {} of the event '{}' is stored with other players or another variant, so "
                    "this is a different event with the same id; keep it in another database",
                    game.number, printable(event)));
  }
  return false;
}

}  // namespace tiaojia::arena
