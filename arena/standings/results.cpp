#include "arena/standings/results.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>
#include <unordered_map>

#include "arena/base/unicode.hpp"
#include "arena/base/words.hpp"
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

  template <typename Record>
  std::vector<std::string> labels(const std::map<RowId, Record>& records) const {
    std::vector<std::string> labels(numbers_.size());
    for (const auto& [id, number] : numbers_) labels[number] = records.at(id).label;
    return labels;
  }

 private:
  std::unordered_map<RowId, ratings::Index> numbers_;
};

}  // namespace

void Results::add(ratings::Game game, EndReason reason) {
  // The same moves with another result, as after a loss on time, are another game.
  if (game.content != 0) game.content = (game.content << 2) + game.half_points + 1;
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
  constexpr std::size_t most_listed = 10;
  for (std::string& other : known) other = printable(other);
  std::string hint = did_you_mean(name, known);
  if (hint.empty() && !known.empty() && known.size() <= most_listed) {
    hint = fmt::format("; the games have: {}", fmt::join(known, ", "));
  }
  throw std::runtime_error(fmt::format("there is no {} named '{}'{}", kind, printable(name), hint));
}

GameFilter filter_for(Store& store, const GameChoice& choice) {
  GameFilter filter;
  for (const std::string& name : choice.events) {
    filter.events.push_back(store.require_event(name).id);
  }
  if (std::ranges::find(choice.variants, "all") == choice.variants.end()) {
    filter.variants = ids_named(store.variants(), "variant", choice.variants, names_variant);
  }
  return filter;
}

Results results_from_store(Store& store, const GameChoice& choice) {
  const std::vector<RowId> excluded =
      ids_named(store.players(), "player", choice.excluded, std::equal_to());
  store.warn_of_namesakes(excluded);
  Results results;
  RowNumbers players;
  RowNumbers variants;
  store.scan_games(filter_for(store, choice), [&](const GameSummary& game) {
    if (std::ranges::any_of(excluded, [&](RowId id) { return id == game.p1 || id == game.p2; })) {
      return;
    }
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
  // Read afterwards, since a running event may have added some meanwhile.
  results.players = players.labels(store.players());
  results.variants = variants.labels(store.variants());
  return results;
}

}  // namespace tiaojia::arena
