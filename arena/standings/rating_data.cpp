// The rating list for programs: JSON and CSV.
#include <fmt/format.h>

#include <array>
#include <nlohmann/json.hpp>

#include "arena/base/words.hpp"
#include "arena/formats/csv.hpp"
#include "arena/standings/rating_report.hpp"

namespace tiaojia::arena {
namespace {

using ListJson = nlohmann::ordered_json;

std::string_view bound_name(ratings::Bound bound) {
  constexpr std::array<std::string_view, 4> names = {"", "at-least", "at-most", "between"};
  return names.at(static_cast<std::size_t>(bound));
}

std::string_view reference_name(ratings::Reference reference) {
  constexpr std::array<std::string_view, 3> names = {"mean", "unmarked-mean", "anchors"};
  return names.at(static_cast<std::size_t>(reference));
}

ListJson with_tally(ListJson object, const Tally& tally) {
  object["games"] = tally.games();
  object["points"] = tally.points();
  object["score"] = tally.score();
  object["wins"] = tally.wins;
  object["draws"] = tally.draws;
  object["losses"] = tally.losses;
  return object;
}

ListJson player_json(const RatedPlayer& player, const Standings& standings) {
  const ratings::PlayerRating& rating = player.rating;
  ListJson object = with_tally(
      {{"name", player.name}, {"elo", rating.elo}, {"error95", rating.error95}}, player.tally);
  object["rank"] = player.rank;
  object["forfeits"] = player.forfeits;
  object["los"] = rating.next ? ListJson(rating.los) : ListJson();
  object["bound"] =
      rating.bound != ratings::Bound::none ? ListJson(bound_name(rating.bound)) : ListJson();
  object["group"] = rating.group + 1;
  object["anchored"] = rating.anchored;
  object["relative_to"] = reference_name(standings.references[rating.group]);
  object["version"] = standings.version_of(player.name);
  return object;
}

ListJson crosstable_json(const Standings& standings) {
  if (standings.crosstable.size() != standings.players.size()) return nullptr;
  ListJson cells = ListJson::array();
  for (std::size_t row = 0; row < standings.players.size(); ++row) {
    for (std::size_t column = 0; column < standings.players.size(); ++column) {
      const Tally& tally = standings.crosstable[row][column];
      if (tally.games() == 0) continue;
      cells.push_back(with_tally(
          {{"player", standings.players[row].name}, {"opponent", standings.players[column].name}},
          tally));
    }
  }
  return cells;
}

ListJson comparison_json(const Comparison& comparison) {
  const auto known = [&](auto member) {
    return comparison.difference ? ListJson(*comparison.difference.*member) : ListJson();
  };
  return {{"player", comparison.player},
          {"opponent", comparison.other},
          {"elo", known(&ratings::Difference::elo)},
          {"error95", known(&ratings::Difference::error95)},
          {"los", known(&ratings::Difference::los)},
          {"bound", known(&ratings::Difference::bound)}};
}

void add_standings(ListJson& list, const Standings& standings) {
  double mean_advantage = 0;
  ListJson advantages = ListJson::array();
  for (const auto& [name, advantage, tally] : standings.variants) {
    mean_advantage += advantage.elo * (static_cast<double>(tally.games()) / standings.games);
    advantages.push_back(with_tally({{"variant", name},
                                     {"elo", advantage.elo},
                                     {"error95", advantage.error95},
                                     {"fitted", advantage.fitted}},
                                    tally));
  }
  list["advantage"] = mean_advantage;
  list["games"] = standings.games;
  list["pairs"] = standings.pairs;
  list["distinct_games"] = standings.games - standings.copies;
  list["groups"] = standings.references.size();
  list["players"] = ListJson::array();
  for (const RatedPlayer& player : standings.players) {
    list["players"].push_back(player_json(player, standings));
  }
  list["advantages"] = std::move(advantages);
  list["differences"] = ListJson::array();
  for (const Comparison& comparison : standings.comparisons) {
    list["differences"].push_back(comparison_json(comparison));
  }
  list["crosstable"] = crosstable_json(standings);
  list["notes"] = notes_on(standings);
}

void add_csv_rows(std::string& csv, const Standings& standings, std::string_view variant) {
  for (const auto& [name, rating, tally, forfeits, rank] : standings.players) {
    csv +=
        fmt::format("{},{},{},{:.2f},{},{},{:.4f},{},{},{},{},{},{},{},{},{}\n", rank,
                    csv_text(name), fixed_text(rating.elo, 2), rating.error95, tally.games(),
                    tally.points(), tally.score(), tally.wins, tally.draws, tally.losses, forfeits,
                    rating.next ? fmt::format("{:.4f}", rating.los) : "", bound_name(rating.bound),
                    rating.group + 1, csv_text(variant), csv_text(standings.version_of(name)));
  }
}

}  // namespace

std::string ratings_json(const RatingReport& report) {
  ListJson list;
  add_standings(list, report.overall);
  list["variants"] = ListJson::array();
  for (const Standings& standings : report.by_variant) {
    ListJson part = {{"variant", standings.variants[0].name}};
    add_standings(part, standings);
    list["variants"].push_back(std::move(part));
  }
  list["skipped"] = ListJson::array();
  for (const auto& [reason, games, first] : report.skipped.kinds) {
    list["skipped"].push_back({{"reason", reason}, {"games", games}, {"first", first}});
  }
  return list.dump(2, ' ', false, ListJson::error_handler_t::replace) + '\n';
}

std::string ratings_csv(const RatingReport& report) {
  std::string csv =
      "rank,name,elo,error95,games,points,score,wins,draws,losses,forfeits,los,bound,group,"
      "variant,version\n";
  add_csv_rows(csv, report.overall, "");
  for (const Standings& standings : report.by_variant) {
    add_csv_rows(csv, standings, standings.variants[0].name);
  }
  return csv;
}

}  // namespace tiaojia::arena
