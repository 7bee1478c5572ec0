#include "arena/standings/results.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>
#include <stdexcept>
#include <unordered_map>

#include "arena/base/unicode.hpp"
#include "arena/base/words.hpp"
#include "arena/formats/foreign_words.hpp"
#include "arena/formats/portable_game.hpp"

namespace tiaojia::arena {
namespace {

template <typename Record, typename Test>
std::vector<RowId> ids_named(const std::map<RowId, Record>& records, std::string_view kind,
                             const std::vector<std::string>& names, Test matches) {
  std::vector<RowId> ids;
  for (const std::string& name : names) {
    std::vector<std::string> others;
    for (const auto& [id, record] : records) {
      if (matches(name, record.label)) {
        ids.push_back(id);
      } else {
        others.push_back(record.label);
      }
    }
    if (others.size() == records.size()) fail_on_unknown(kind, name, others);
  }
  return ids;
}

/// Numbers rows from 0 in the order of their first use.
class RowNumbers {
 public:
  ratings::Index operator()(RowId id) {
    return numbers_.try_emplace(id, numbers_.size()).first->second;
  }

  std::vector<std::string> labels(const auto& record_of) const {
    std::vector<std::string> labels(numbers_.size());
    for (const auto& [id, number] : numbers_) labels[number] = record_of(id).label;
    return labels;
  }

 private:
  std::unordered_map<RowId, ratings::Index> numbers_;
};

/// A changed referee counts as another variant, although its rules may be the same.
std::vector<std::string> notes_on_versions(Store& store, const Joins& joins,
                                           const std::vector<std::string>& listed) {
  std::map<std::string, std::vector<std::string>> versions;
  for (const auto& [id, variant] : store.variants()) {
    if (joins(id) == id) versions[variant.name].push_back(variant.label);
  }
  std::vector<std::string> notes;
  for (auto& [name, labels] : versions) {
    std::ranges::sort(labels, {}, [](const auto& label) { return std::pair(label.size(), label); });
    if (labels.size() == 1 || std::ranges::find_first_of(labels, listed) == labels.end()) continue;
    notes.push_back(printable(fmt::format(
        "There are {} versions of {}, each a game of its own: {}. If two have the same rules, join "
        "-variant {} -to {} makes them one.",
        labels.size(), name, fmt::join(labels, ", "), shell_quoted(labels.back()),
        shell_quoted(labels.end()[-2]))));
  }
  return notes;
}

}  // namespace

void Results::add(ratings::Game game, EndReason reason) {
  if (is_forfeit(reason) && game.half_points != 1) {
    ++forfeits[{game.half_points == 0 ? game.first : game.second, game.variant}];
  }
  games.push_back(game);
}

bool names_variant(const std::string& wanted, const std::string& label) {
  return same_ignoring_case(wanted, label) || foreign_variant_name(wanted) == label;
}

void fail_on_unknown(std::string_view kind, const std::string& name,
                     std::vector<std::string> known) {
  constexpr std::size_t max_listed = 10;
  for (std::string& other : known) other = printable(other);
  std::string hint = did_you_mean(name, known);
  if (hint.empty() && !known.empty() && known.size() <= max_listed) {
    hint = fmt::format("; the games have: {}", fmt::join(known, ", "));
  }
  throw std::runtime_error(fmt::format("there is no {} named '{}'{}", kind, printable(name), hint));
}

GameFilter filter_for(Store& store, const GameChoice& choice) {
  GameFilter filter;
  for (const std::string& name : choice.events) {
    filter.events.push_back(store.require_event(name).id);
  }
  if (!choice.variants.empty() && std::ranges::count(choice.variants, "all") == 0) {
    filter.variants = ids_named(store.variants(), "variant", choice.variants, names_variant);
    const Joins joins = store.joins("variant");
    std::set<RowId> chosen;
    for (const RowId id : std::exchange(filter.variants, {})) chosen.insert(joins(id));
    for (const auto& [id, variant] : store.variants()) {
      if (chosen.contains(joins(id))) filter.variants.push_back(id);
    }
  }
  return filter;
}

Results results_from_store(Store& store, const GameChoice& choice) {
  std::vector<RowId> excluded =
      choice.excluded.empty()
          ? std::vector<RowId>()
          : ids_named(store.players(), "player", choice.excluded, std::equal_to());
  store.warn_of_namesakes(excluded);
  Results results;
  RowNumbers players;
  RowNumbers variants;
  const Joins same_players = store.joins("player");
  const Joins same_variants = store.joins("variant");
  for (RowId& id : excluded) id = same_players(id);
  store.scan_games(filter_for(store, choice), [&](GameSummary game) {
    game.p1 = same_players(game.p1);
    game.p2 = same_players(game.p2);
    game.variant = same_variants(game.variant);
    if (std::ranges::any_of(excluded, [&](RowId id) { return id == game.p1 || id == game.p2; }))
      return;
    if (game.p1 == game.p2) return results.skipped.add(self_play_reason);
    const auto pair = static_cast<std::uint64_t>(game.pair);
    results.add({.first = players(game.p1),
                 .second = players(game.p2),
                 .variant = variants(game.variant),
                 .half_points = static_cast<std::uint8_t>(game.result),
                 .opening = pair == 0 ? 0 : (static_cast<std::uint64_t>(game.event) << 40) + pair,
                 .content = game.line},
                game.reason);
  });
  results.players = players.labels([&](RowId id) {
    const PlayerRecord player = store.player(id);
    return results.records[player.label] = player;
  });
  results.variants = variants.labels([&](RowId id) { return store.variant(id); });
  if (choice.events.empty())
    results.notes = notes_on_versions(store, same_variants, results.variants);
  return results;
}

}  // namespace tiaojia::arena
