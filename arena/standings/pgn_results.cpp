#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>
#include <stdexcept>
#include <unordered_map>
#include <unordered_set>

#include "arena/base/text_file.hpp"
#include "arena/base/unicode.hpp"
#include "arena/formats/event_copies.hpp"
#include "arena/formats/foreign_words.hpp"
#include "arena/formats/pgn_facts.hpp"
#include "arena/standings/results.hpp"

namespace tiaojia::arena {
namespace {

/// The names of one kind that the files hold, and which of them the choice takes.
class NameTable {
 public:
  struct Entry {
    std::string label;
    bool named = false;  ///< By the choice.
    std::optional<ratings::Index> number;
  };
  using Match = bool (*)(const std::string& wanted, const std::string& label);

  NameTable(std::string_view kind, const std::vector<std::string>& wanted, Match matches)
      : kind_(kind), wanted_(wanted), matches_(matches) {}

  /// `label_of` is called for a new key only.
  template <typename LabelOf>
  Entry& entry(std::string_view key, const LabelOf& label_of) {
    if (const auto known = entries_.find(key); known != entries_.end()) return known->second;
    Entry entry{label_of(), false, {}};
    entry.named = std::ranges::any_of(
        wanted_, [&](const std::string& wanted) { return matches_(wanted, entry.label); });
    return entries_.emplace(key, std::move(entry)).first->second;
  }

  void require_wanted() const {
    if (wanted_.empty()) return;
    std::set<std::string> labels;
    for (const auto& [key, entry] : entries_) labels.insert(entry.label);
    for (const std::string& wanted : wanted_) {
      if (std::ranges::none_of(labels,
                               [&](const auto& label) { return matches_(wanted, label); })) {
        fail_on_unknown(kind_, wanted, {labels.begin(), labels.end()});
      }
    }
  }

 private:
  struct Hash : std::hash<std::string_view> {
    using is_transparent = void;
  };

  std::string_view kind_;
  const std::vector<std::string>& wanted_;
  Match matches_;
  std::unordered_map<std::string, Entry, Hash, std::equal_to<>> entries_;
};

bool is_same_name(const std::string& wanted, const std::string& label) {
  return wanted == label || normalized_name(wanted) == label;
}

class PgnResults {
 public:
  PgnResults(GameChoice choice, bool has_one_file)
      : choice_(std::move(choice)), has_one_file_(has_one_file) {
    if (std::ranges::count(choice_.variants, "all") > 0) choice_.variants.clear();
  }

  void read(const std::string& file, const std::string& encoding) {
    const auto input = open_input(file);
    LineReader lines(*input, file, encoding);
    PgnReader reader(lines);
    file_key_ = text_key(file, std::to_string(held_.size()));
    while (const PgnGame* game = reader.next()) {
      const PgnFacts facts(*game);
      const std::string_view fault = add(*game, facts);
      if (!fault.empty()) results_.skipped.add(fault, file, game->line, facts.unreadable);
    }
    settle_events_of(file);
  }

  Results finish() {
    for (const NameTable* names : {&events_, &variants_, &players_}) names->require_wanted();
    for (const HeldEvent& event : held_) {
      for (const auto& [game, reason] : event.games) results_.add(game, reason);
    }
    warn_of_letter_case(foreign_names_);
    return std::move(results_);
  }

 private:
  static constexpr std::string_view repeated = "the same game was read before";

  /// A foreign event, of which a later file may hold a longer copy.
  struct HeldEvent {
    EventContents contents;
    std::string file;
    std::int64_t line = 0;
    std::vector<std::pair<ratings::Game, EndReason>> games;
  };

  void settle_events_of(const std::string& file) {
    const std::size_t first_of_file = held_.size();
    for (auto& [name, event] : std::exchange(events_of_file_, {})) {
      event.file = file;
      event.contents.name = name.empty() ? std::filesystem::path(file).stem().string() : name;
      event.contents.is_named_after_file = name.empty();
      if (const auto copy = earlier_.copy_of(event.contents)) {
        HeldEvent& other = held_[copy->index];
        if (copy->kinship == EarlierEvents::Kinship::edited) {
          throw std::runtime_error(fmt::format(
              "{}:{} starts an edited copy of the event at {}:{}; give only one of the two files",
              file, event.line, other.file, other.line));
        }
        const bool has_grown = copy->kinship == EarlierEvents::Kinship::grown;
        const std::size_t copies = (has_grown ? other : event).games.size();
        for (std::size_t i = 0; i < copies; ++i) results_.skipped.add(repeated, file, event.line);
        if (!has_grown) continue;
        other.games.clear();
        earlier_.retire(copy->index);
      }
      held_.push_back(std::move(event));
    }
    for (std::size_t i = first_of_file; i < held_.size(); ++i)
      earlier_.add(std::move(held_[i].contents));
  }

  /// Returns the reason, if the game is chosen and cannot be used.
  std::string_view add(const PgnGame& game, const PgnFacts& facts) {
    if (!facts.fault.empty()) return facts.fault;
    const bool ours = !facts.event_uid.empty();
    NameTable::Entry& variant = variant_of(facts.variant.label, ours);
    NameTable::Entry& first = player_of(facts.p1);
    NameTable::Entry& second = player_of(facts.p2);
    if (!choice_.events.empty() && !events_.entry(facts.event, [&] { return facts.event; }).named) {
      return {};
    }
    if ((!choice_.variants.empty() && !variant.named) || first.named || second.named) return {};
    if (&first == &second) return self_play_reason;
    const std::uint64_t event =
        ours ? text_key(facts.event_uid) : file_key_ ^ text_key(facts.event);
    if (ours && !our_games_.insert(event + facts.number).second) return repeated;
    const ratings::Game rated{
        .first = number_of(first, results_.players),
        .second = number_of(second, results_.players),
        .variant = number_of(variant, results_.variants),
        .half_points = static_cast<std::uint8_t>(facts.result),
        .opening = facts.opening_key == 0 ? 0 : event + facts.opening_key,
        .content = game.moves.empty() ? 0 : text_key(facts.opening, game.moves)};
    if (ours || has_one_file_) {
      results_.add(rated, facts.reason);
      return {};
    }
    HeldEvent& held = events_of_file_[facts.event];
    if (held.games.empty()) held.line = game.line;
    held.games.emplace_back(rated, facts.reason);
    held.contents.add({facts.number, variant.label, facts.p1.name, facts.p2.name, facts.result,
                       parse_ordinal(game.tag("Round")), text_key(facts.opening, game.moves),
                       game.tag("Date")});
    return {};
  }

  NameTable::Entry& variant_of(std::string_view text, bool ours) {
    if (last_variant_ == nullptr || text != last_variant_text_) {
      const std::string name =
          ours && !text.empty() ? std::string(text) : foreign_variant_name(text);
      last_variant_ = &variants_.entry(name, [&] { return std::string(name); });
      last_variant_text_ = text;
    }
    return *last_variant_;
  }

  /// Files from different databases may give one label to different players.
  NameTable::Entry& player_of(const Identity& player) {
    std::string_view key = player.name;
    if (!player.fingerprint.empty()) {
      key = key_.assign(player.name).append(1, '\0').append(player.fingerprint);
    }
    return players_.entry(key, [&] {
      if (player.fingerprint.empty()) foreign_names_.push_back(player.name);
      std::string label = player.label;
      for (int copy = 2; !player_labels_.insert(label).second; ++copy) {
        label = fmt::format("{}#{}", player.name, copy);
      }
      return label;
    });
  }

  static ratings::Index number_of(NameTable::Entry& entry, std::vector<std::string>& names) {
    if (!entry.number) {
      entry.number = names.size();
      names.push_back(entry.label);
    }
    return *entry.number;
  }

  GameChoice choice_;
  bool has_one_file_;
  NameTable events_{"event", choice_.events, is_same_name};
  NameTable variants_{"variant", choice_.variants, names_variant};
  NameTable players_{"player", choice_.excluded, is_same_name};
  std::unordered_set<std::string> player_labels_;
  std::unordered_set<std::uint64_t> our_games_;
  NameTable::Entry* last_variant_ = nullptr;
  std::string last_variant_text_;
  std::string key_;
  std::uint64_t file_key_ = 0;
  std::vector<std::string> foreign_names_;
  std::map<std::string, HeldEvent> events_of_file_;
  std::vector<HeldEvent> held_;
  EarlierEvents earlier_;  ///< The contents of `held_`.
  Results results_;
};

}  // namespace

Results results_from_pgn(const std::vector<std::string>& files, const std::string& encoding,
                         const GameChoice& choice) {
  PgnResults results(choice, files.size() == 1);
  for (const std::string& file : files) results.read(file, encoding);
  return results.finish();
}

}  // namespace tiaojia::arena
