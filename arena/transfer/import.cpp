#include "arena/transfer/import.hpp"

#include <algorithm>
#include <filesystem>
#include <map>
#include <stdexcept>
#include <tuple>

#include "arena/base/digest.hpp"
#include "arena/base/errors.hpp"
#include "arena/base/output_file.hpp"
#include "arena/base/text_file.hpp"
#include "arena/base/unicode.hpp"
#include "arena/base/words.hpp"
#include "arena/formats/game_file.hpp"
#include "arena/model/stored_rules.hpp"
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

/// A game of ours may have been damaged on its way. Returns the reason, if it cannot be used.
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

/// Numbers the pairs of foreign games as a rating list would find them: a game joins the earliest
/// lone one with the same opening and the sides swapped.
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
  Importer(Store& store, std::string file_name, std::filesystem::path contents)
      : store_(store),
        intake_(store),
        file_name_(std::move(file_name)),
        contents_(std::move(contents)) {}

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
    record.p1 = player_id(game.p1);
    record.p2 = player_id(game.p2);
    EventRecord& event = event_of(game);
    record.event = event.id;
    if (foreign) record.pair = pairs_.pair_of(record, game.opening_key);
    // An event that was run here lists what its settings say.
    const bool added = intake_.add_game(record);
    if (added && event.settings.find("\"draw\":[[") != std::string::npos) {
      throw std::runtime_error("the event '" + printable(event.name) +
                               "' is drawn round by round, so only merge can add to it");
    }
    if (added && event.settings.empty()) {
      const auto list = [](std::vector<RowId>& ids, RowId id) {
        if (std::ranges::count(ids, id) == 0) ids.push_back(id);
      };
      for (const RowId player : {record.p1, record.p2}) list(event.players, player);
      list(event.variants, record.variant);
    }
    return {};
  }

  IntakeSummary finish() {
    for (auto& [key, event] : events_) {
      if (event.settings.empty()) store_.save_event(event);
    }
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

  RowId player_id(const Identity& player) {
    RowId& id = players_[player];
    if (id == 0) {
      id = intake_.add_player(
          {.name = player.name, .label = player.label, .fingerprint = player.fingerprint});
    }
    return id;
  }

  EventRecord& event_of(const PortableGame& game) {
    const bool foreign = game.event_uid.empty();
    EventRecord& event = events_[{foreign, foreign ? game.event : game.event_uid}];
    if (event.id != 0) return event;
    if (foreign && file_digest_.empty()) file_digest_ = file_digest(contents_);
    event.uid = foreign ? digest(file_digest_ + '\n' + game.event).substr(0, 32) : game.event_uid;
    if (auto known = store_.event_with_uid(event.uid)) return event = std::move(*known);
    event.name = game.event.empty() ? file_name_ : game.event;
    intake_.add_event(event);
    return event;
  }

  Store& store_;
  Intake intake_;
  std::string file_name_;
  std::filesystem::path contents_;
  std::string file_digest_;
  std::map<std::pair<Identity, bool>, KnownVariant> variants_;
  std::map<Identity, RowId> players_;
  std::map<std::pair<bool, std::string>, EventRecord> events_;
  PairFinder pairs_;
};

/// A pipe can be read only once, and its games' identities depend on all of it.
void copy_pipe(std::istream& pipe, const std::string& name, const std::filesystem::path& copy) {
  OutputFile file(copy);
  std::size_t size = 0;
  std::size_t line_length = 0;
  std::vector<char> bytes(1 << 16);
  while (pipe.read(bytes.data(), std::ssize(bytes)) || pipe.gcount() > 0) {
    const std::string_view block(bytes.data(), pipe.gcount());
    file.append(block);
    if (size += block.size(); size > std::size_t{1} << 30) {
      throw std::runtime_error(name + " is a pipe past the limit of 1 GB; import it from a file");
    }
    line_length =
        block.find_first_of("\r\n") == std::string_view::npos ? line_length + block.size() : 0;
    // The reader will refuse that line, in any encoding.
    if (line_length > 4 * max_game_bytes) return;
  }
}

}  // namespace

Imported import_games(Store& store, const std::string& file, const std::string& encoding) {
  std::unique_ptr<std::istream> input = open_input(file);
  std::filesystem::path contents = file;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> copy(nullptr, std::fclose);
  if (file == "-" || !std::filesystem::is_regular_file(file)) {
    // It has no name, so not even a kill leaves it behind.
    copy.reset(std::tmpfile());
    if (!copy)
      throw std::system_error(errno, std::generic_category(), "cannot make a temporary file");
    contents = "/proc/self/fd/" + std::to_string(fileno(copy.get()));
    copy_pipe(*input, file, contents);
    input = open_input(contents);
  }
  LineReader lines(*input, file, encoding);
  Imported imported;
  store.transaction([&] {
    Importer importer(store, file == "-" ? "imported" : std::filesystem::path(file).stem().string(),
                      contents);
    read_game_file(lines, [&](ParsedGame& parsed, std::int64_t line) {
      const std::string_view fault =
          parsed.fault.empty() ? importer.add(parsed.game) : parsed.fault;
      if (!fault.empty()) imported.skipped.add(fault, file, line);
    });
    imported.summary = importer.finish();
    if (imported.summary.added + imported.summary.known + imported.summary.differing == 0) {
      throw std::runtime_error(
          std::string(trimmed(file + " holds no usable games\n" + imported.skipped.text())));
    }
  });
  return imported;
}

}  // namespace tiaojia::arena
