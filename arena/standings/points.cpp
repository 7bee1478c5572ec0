#include "arena/standings/points.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <nlohmann/json.hpp>

#include "arena/base/text_table.hpp"

namespace tiaojia::arena {
namespace {

void add_tie_breaks(std::vector<PointsRow>& rows, const std::vector<Encounter>& encounters) {
  std::map<int, PointsRow*> row_of;
  for (PointsRow& row : rows) row_of[row.player] = &row;
  std::vector<Encounter> both_ways = encounters;
  for (const auto& [player, opponent, tally] : encounters) {
    both_ways.push_back({opponent, player, {tally.losses, tally.draws, tally.wins}});
  }
  for (const auto& [player, opponent, tally] : both_ways) {
    Tally& total = row_of.at(player)->tally;
    total = {total.wins + tally.wins, total.draws + tally.draws, total.losses + tally.losses};
  }
  std::map<double, std::int64_t> level_players;
  std::map<double, std::int64_t> level_encounters;
  for (PointsRow& row : rows) ++level_players[row.points = row.tally.points() + row.free_points];
  for (const auto& [player, opponent, tally] : both_ways) {
    PointsRow& row = *row_of.at(player);
    const double theirs = row_of.at(opponent)->points;
    row.buchholz += theirs;
    row.sonneborn_berger += theirs * tally.score();
    if (theirs != row.points) continue;
    row.direct += tally.points();
    ++level_encounters[theirs];
  }
  for (PointsRow& row : rows) {
    const std::int64_t level = level_players[row.points];
    if (level_encounters[row.points] < level * (level - 1)) row.direct = 0;
    // FIDE's C.07, article 16.4: an unplayed round is a game against a dummy with the player's own
    // points, won or lost as the round's points were given.
    row.buchholz += row.points * (row.free_rounds + row.missed_rounds);
    row.sonneborn_berger += row.points * row.free_rounds;
    // Round, so that floating-point error cannot break a tie.
    row.sonneborn_berger = std::round(row.sonneborn_berger * 1e6) / 1e6;
  }
}

}  // namespace

std::vector<PointsRow> ranked_by_points(std::vector<PointsRow> rows,
                                        const std::vector<Encounter>& encounters) {
  add_tie_breaks(rows, encounters);
  const auto merit = [](const PointsRow& row) {
    // Byes and play-offs distort a knockout's points, so rank it by the round reached.
    if (row.stage > 0) return std::tuple(row.stage, 0.0, 0.0, 0.0, 0.0);
    return std::tuple(0, row.points, row.direct, row.sonneborn_berger, row.buchholz);
  };
  std::ranges::stable_sort(rows, std::greater(), merit);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const bool tied = i > 0 && merit(rows[i]) == merit(rows[i - 1]);
    rows[i].rank = tied ? rows[i - 1].rank : static_cast<int>(i) + 1;
  }
  return rows;
}

std::string points_text(const std::vector<PointsRow>& table) {
  std::vector<TextTable::Column> columns({{"Rank"},
                                          {"Player", TextTable::Align::left},
                                          {"Points"},
                                          {"Direct encounter"},
                                          {"Sonneborn-Berger"},
                                          {"Buchholz"},
                                          {"Games"},
                                          {"Free points"}});
  if (std::ranges::any_of(table, [](const PointsRow& row) { return !row.version.empty(); }))
    columns.push_back({"Version", TextTable::Align::left});
  TextTable text(columns);
  for (const PointsRow& row : table) {
    const auto half = [](double points) { return fmt::format("{:.1f}", points); };
    text.add_row({std::to_string(row.rank), row.name, half(row.points), half(row.direct),
                  fmt::format("{:.2f}", row.sonneborn_berger), half(row.buchholz),
                  std::to_string(row.tally.games()),
                  row.free_points > 0 ? half(row.free_points) : "", row.version});
  }
  return text.text() + (!table.empty() && table[0].stage > 0
                            ? "A knockout is ranked by the round reached.\n"
                            : "");
}

std::string points_json(const std::vector<PointsRow>& table) {
  auto rows = nlohmann::ordered_json::array();
  for (const PointsRow& row : table) {
    rows.push_back({{"rank", row.rank},
                    {"name", row.name},
                    {"points", row.points},
                    {"direct_encounter", row.direct},
                    {"sonneborn_berger", row.sonneborn_berger},
                    {"buchholz", row.buchholz},
                    {"games", row.tally.games()},
                    {"free_points", row.free_points},
                    {"player", row.label},
                    {"version", row.version}});
  }
  return rows.dump(-1, ' ', false, nlohmann::ordered_json::error_handler_t::replace);
}

}  // namespace tiaojia::arena
