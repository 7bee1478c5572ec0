#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <set>
#include <unordered_map>
#include <unordered_set>

#include "arena/base/digest.hpp"
#include "arena/base/text_file.hpp"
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

bool is_same_name(const std::string& wanted, const std::string& label) { return wanted == label; }

class PgnResults {
 public:
  explicit PgnResults(GameChoice choice) : choice_(std::move(choice)) {
    if (std::ranges::count(choice_.variants, "all") > 0) choice_.variants.clear();
  }

  void read(const std::string& file, const std::string& encoding, bool is_copy) {
    const auto input = open_input(file);
    LineReader lines(*input, file, encoding);
    PgnReader reader(lines);
    file_key_ = text_key(file);
    while (const PgnGame* game = reader.next()) {
      const PgnFacts facts(*game);
      const std::string_view fault = is_copy ? repeated : add(*game, facts);
      if (!fault.empty()) results_.skipped.add(fault, file, game->line);
    }
  }

  Results finish() {
    for (const NameTable* names : {&events_, &variants_, &players_}) names->require_wanted();
    return std::move(results_);
  }

 private:
  static constexpr std::string_view repeated = "the same game was read before";

  /// Returns the reason, if the game is chosen and cannot be used.
  std::string_view add(const PgnGame& game, const PgnFacts& facts) {
    if (!facts.fault.empty()) return facts.fault;
    const bool ours = !facts.event_uid.empty();
    NameTable::Entry& variant = variant_of(facts.variant.label, ours);
    NameTable::Entry& first = player_of(facts.p1);
    NameTable::Entry& second = player_of(facts.p2);
    if (!choice_.events.empty() &&
        !events_.entry(facts.event, [&] { return std::string(facts.event); }).named) {
      return {};
    }
    if ((!choice_.variants.empty() && !variant.named) || first.named || second.named) return {};
    if (&first == &second) return self_play_reason;
    const std::uint64_t event =
        ours ? text_key(facts.event_uid) : file_key_ ^ text_key(facts.event);
    if (ours && !our_games_.insert(event + facts.number).second) return repeated;
    results_.add({.first = number_of(first, results_.players),
                  .second = number_of(second, results_.players),
                  .variant = number_of(variant, results_.variants),
                  .half_points = static_cast<std::uint8_t>(facts.result),
                  .opening = facts.opening_key == 0 ? 0 : event + facts.opening_key,
                  .content = game.moves.empty() ? 0 : text_key(facts.opening, game.moves)},
                 facts.reason);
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
  NameTable::Entry& player_of(const PgnFacts::Named& player) {
    std::string_view key = player.name;
    if (!player.fingerprint.empty()) {
      key = key_.assign(player.name).append(1, '\0').append(player.fingerprint);
    }
    return players_.entry(key, [&] {
      std::string label(player.label);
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
  NameTable events_{"event", choice_.events, is_same_name};
  NameTable variants_{"variant", choice_.variants, names_variant};
  NameTable players_{"player", choice_.excluded, is_same_name};
  std::unordered_set<std::string> player_labels_;
  std::unordered_set<std::uint64_t> our_games_;
  NameTable::Entry* last_variant_ = nullptr;
  std::string last_variant_text_;
  std::string key_;
  std::uint64_t file_key_ = 0;
  Results results_;
};

/// Which files equal an earlier one. Only files of equal size are hashed.
std::vector<bool> find_copies(const std::vector<std::string>& files) {
  std::map<std::uintmax_t, std::vector<std::size_t>> by_size;
  for (std::size_t i = 0; i < files.size(); ++i) {
    std::error_code not_a_file;
    const std::uintmax_t size = std::filesystem::file_size(files[i], not_a_file);
    if (!not_a_file) by_size[size].push_back(i);
  }
  std::vector<bool> copies(files.size());
  for (const auto& [size, alike] : by_size) {
    if (alike.size() == 1) continue;
    std::set<std::string> digests;
    for (const std::size_t i : alike) copies[i] = !digests.insert(file_digest(files[i])).second;
  }
  return copies;
}

}  // namespace

Results results_from_pgn(const std::vector<std::string>& files, const std::string& encoding,
                         const GameChoice& choice) {
  PgnResults results(choice);
  const std::vector<bool> copies = find_copies(files);
  for (std::size_t i = 0; i < files.size(); ++i) results.read(files[i], encoding, copies[i]);
  return results.finish();
}

}  // namespace tiaojia::arena
