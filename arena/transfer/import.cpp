#include "arena/transfer/import.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <stdexcept>
#include <tuple>

#include "arena/base/digest.hpp"
#include "arena/base/errors.hpp"
#include "arena/base/text_file.hpp"
#include "arena/base/unicode.hpp"
#include "arena/base/words.hpp"
#include "arena/formats/foreign_words.hpp"
#include "arena/formats/game_file.hpp"
#include "arena/model/stored_rules.hpp"
#include "arena/transfer/foreign_events.hpp"
#include "engine/rules/catalog.hpp"
#include "engine/rules/error.hpp"
#include "engine/rules/game.hpp"
#include "engine/rules/notation.hpp"

namespace tiaojia::arena {
namespace {

constexpr std::string_view illegal_game_reason =
    "the position or a move is illegal in the game's variant";

/// Rewrites a foreign game of one of our variants in our notation. False if it breaks the rules.
bool replay_foreign_game(const VariantPtr& variant, GameRecord& record) {
  try {
    Game game = game_from(variant, record.opening);
    record.opening = game.fen();
    std::string moves;
    for (const std::string_view text : split_at(record.moves)) {
      game.play(text.substr(0, text.find_first_of("!?")));
      moves.append(moves.empty() ? "" : " ").append(to_text(variant->board, game.moves().back()));
    }
    record.moves = std::move(moves);
    return true;
  } catch (const RulesError&) {
    return false;
  }
}

/// Checks a game that we exported, since the file may be damaged. Returns why it cannot be used.
std::string_view replay_own_game(const PortableGame& game) {
  try {
    if (const VariantPtr rules = stored_rules(definition_of(game)))
      replayed(rules, game.record.opening, game.record.moves);
    return {};
  } catch (const Damaged&) {
    return "the rules of the game's variant are unreadable";
  } catch (const RulesError&) {
    return illegal_game_reason;
  }
}

/// Numbers the pairs of foreign games as a rating list would. A game is paired with the earliest
/// unpaired game that has the same opening and the sides swapped.
class PairFinder {
 public:
  std::int64_t pair_of(const GameRecord& game, std::uint64_t opening) {
    if (opening == 0) return 0;
    const auto partner = lone_.lower_bound({game.event, game.variant, game.p2, game.p1, opening});
    if (partner != lone_.end() &&
        partner->first == Key{game.event, game.variant, game.p2, game.p1, opening}) {
      return lone_.extract(partner).mapped();
    }
    const Key key{game.event, game.variant, game.p1, game.p2, opening};
    return lone_.emplace(key, ++pair_counts_[game.event])->second;
  }

 private:
  using Key = std::tuple<RowId, RowId, RowId, RowId, std::uint64_t>;
  std::multimap<Key, std::int64_t> lone_;
  std::map<RowId, std::int64_t> pair_counts_;
};

class Importer {
 public:
  Importer(Store& store, std::string file_name)
      : store_(store),
        intake_(store),
        file_name_(std::move(file_name)),
        stored_players_(store.players()) {
    // Match by label too, since an export names a renamed player by its label. Match by normalized
    // name too, since an earlier release stored names as typed.
    for (const auto& [id, player] : stored_players_)
      players_[{player.label, player.fingerprint}] = id;
    for (const auto& [id, player] : stored_players_)
      players_[{normalized_name(player.name), player.fingerprint}] = id;
    for (const auto& [id, player] : stored_players_)
      players_[{player.name, player.fingerprint}] = id;
  }

  /// Returns the reason, if the game cannot be used.
  std::string_view add(PortableGame& game) {
    GameRecord& record = game.record;
    const bool foreign = game.event_uid.empty();
    const bool names_rules = !foreign || !game.variant.fingerprint.empty();
    if (const auto fault = names_rules ? replay_own_game(game) : ""; !fault.empty()) return fault;
    KnownVariant& variant = variant_of(game, foreign);
    if (variant.referee && !replay_foreign_game(variant.referee, record))
      return illegal_game_reason;
    if (variant.record.id == 0) variant.record.id = intake_.add_variant(variant.record);
    record.variant = variant.record.id;
    EventRecord& event = event_of(game);
    record.event = event.id;
    record.p1 = player_id(game.p1, record, &GameRecord::p1);
    record.p2 = player_id(game.p2, record, &GameRecord::p2);
    if (foreign) record.pair = pairs_.pair_of(record, game.opening_key);
    // Only an imported event gains players and variants. Other events list them in their settings.
    const bool added = intake_.add_game(record);
    if (added && !event.pairings.empty()) {
      throw std::runtime_error("the event '" + printable(event.name) +
                               "' is paired round by round, so only merge can add to it");
    }
    if (added && event.is_imported()) {
      for (const RowId player : {record.p1, record.p2}) {
        if (std::ranges::count(event.players, player, &Participant::id) == 0)
          event.players.push_back({player});
      }
      if (std::ranges::count(event.variants, record.variant, &EventVariant::id) == 0)
        event.variants.push_back({{record.variant}});
    }
    return {};
  }

  IntakeSummary finish(const std::string& file_digest) {
    std::vector<EventRecord> foreign_events;
    for (auto& [key, event] : events_) {
      const auto& [foreign, name] = key;
      if (!foreign && event.is_imported()) store_.save_event(event);
      if (!foreign) continue;
      event.uid = digest(fmt::format("{}\n{}", file_digest, name)).substr(0, 32);
      event.name = name.empty() ? file_name_ : name;
      event.foreign_name = name;
      foreign_events.push_back(event);
    }
    settle_foreign_events(store_, intake_, std::move(foreign_events));
    std::vector<std::string> stored_names;
    stored_names.reserve(stored_players_.size());
    for (const auto& [id, player] : stored_players_) stored_names.push_back(player.label);
    warn_of_letter_case(new_names_, stored_names);
    return intake_.summary();
  }

 private:
  struct KnownVariant {
    VariantRecord record;
    VariantPtr referee;  ///< For games that we have not refereed ourselves.
  };

  KnownVariant& variant_of(const PortableGame& game, bool foreign) {
    const auto& [label, name, fingerprint] = game.variant;
    const auto [place, is_new] = variants_.try_emplace({game.variant, foreign});
    KnownVariant& variant = place->second;
    if (!is_new) return variant;
    if (!name.empty() && (!foreign || !fingerprint.empty())) {
      variant.record = {.name = name,
                        .label = label,
                        .fingerprint = fingerprint,
                        .definition = definition_of(game)};
    } else if (const std::string ours = foreign_variant_name(name); builtin_rules(ours).empty()) {
      variant.record.name = ours;
    } else {
      variant.referee = builtin_variant(ours);
      variant.record = variant_record(*variant.referee);
    }
    return variant;
  }

  RowId player_id(const Identity& player, const GameRecord& game, RowId GameSummary::* side) {
    RowId& id = players_[{player.name, player.fingerprint}];
    if (id != 0) return id;
    // The file may be of a copy of this database in which the player has been renamed.
    if (const auto stored = store_.game(game.event, game.number)) {
      const auto there = stored_players_.find((*stored).*side);
      if (there != stored_players_.end() && there->second.fingerprint == player.fingerprint)
        return id = there->first;
    }
    if (player.fingerprint.empty()) new_names_.push_back(player.name);
    return id = intake_.add_player(
               {.name = player.name,
                .label = player.label,
                .fingerprint = player.fingerprint,
                .version = tag_value(game, version_tags[side == &GameSummary::p1 ? 0 : 1])});
  }

  EventRecord& event_of(const PortableGame& game) {
    const bool foreign = game.event_uid.empty();
    EventRecord& event = events_[{foreign, foreign ? game.event : game.event_uid}];
    if (event.id != 0) return event;
    // Use a temporary uid for a foreign event, which is identified after the whole file is read.
    event.uid = foreign ? "being imported: " + game.event : game.event_uid;
    if (auto known = store_.event_with_uid(event.uid)) return event = std::move(*known);
    event.name = foreign ? event.uid : game.event.empty() ? file_name_ : game.event;
    intake_.add_event(event);
    return event;
  }

  Store& store_;
  Intake intake_;
  std::string file_name_;
  std::map<std::pair<Identity, bool>, KnownVariant> variants_;
  std::map<RowId, PlayerRecord> stored_players_;
  std::map<std::pair<std::string, std::string>, RowId> players_;  ///< By name and fingerprint.
  std::vector<std::string> new_names_;
  std::map<std::pair<bool, std::string>, EventRecord> events_;
  PairFinder pairs_;
};

}  // namespace

Imported import_games(Store& store, const std::string& file, const std::string& encoding) {
  const auto input = open_input(file);
  Sha256 bytes;
  LineReader lines(*input, file, encoding, &bytes);
  Imported imported;
  store.transaction([&] {
    Importer importer(store,
                      file == "-" ? "imported" : std::filesystem::path(file).stem().string());
    read_game_file(lines, [&](ParsedGame& parsed, std::int64_t line) {
      const std::string_view fault =
          parsed.fault.empty() ? importer.add(parsed.game) : parsed.fault;
      if (!fault.empty()) imported.skipped.add(fault, file, line, parsed.value);
    });
    imported.summary = importer.finish(bytes.finish_as_text());
    if (imported.summary.added + imported.summary.known + imported.summary.differing == 0) {
      throw std::runtime_error(
          std::string(trimmed(file + " holds no usable games\n" + imported.skipped.text())));
    }
  });
  return imported;
}

}  // namespace tiaojia::arena
