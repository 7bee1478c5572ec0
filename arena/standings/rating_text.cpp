#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "arena/base/text_table.hpp"
#include "arena/base/unicode.hpp"
#include "arena/base/words.hpp"
#include "arena/standings/rating_report.hpp"

namespace tiaojia::arena {
namespace {

constexpr auto flush_left = TextTable::Align::left;

std::string elo_text(double elo, int places = 1) { return fixed_text(elo, places); }

/// Never zero.
std::string error_text(double error, int places = 1) {
  return fmt::format("{:.{}f}", std::max(error, std::pow(10, -places)), places);
}

std::string percent_text(double share) { return fmt::format("{:.1f}%", 100 * share); }

std::string bound_mark(ratings::Bound bound) {
  if (bound == ratings::Bound::none) return "";
  if (bound == ratings::Bound::between) return "~";
  return bound == ratings::Bound::at_least ? ">=" : "<=";
}

std::string crosstable_text(const Standings& standings) {
  std::vector<TextTable::Column> columns = {{"#"}, {"Player", flush_left}};
  for (int place = 0; const RatedPlayer& player : standings.players) {
    // The players of a sweep differ only in their settings, which are shown whole.
    const std::size_t at = player.name.find('@');
    const bool swept = player.name.find('=', at) != std::string::npos;
    columns.push_back(
        {fmt::format("{}.{}", ++place,
                     swept ? printable(player.name.substr(at + 1))
                           : std::string(clip_to_width(printable(player.name), 10)))});
  }
  TextTable table(columns);
  for (std::size_t row = 0; row < standings.players.size(); ++row) {
    std::vector<std::string> cells = {std::to_string(row + 1), standings.players[row].name};
    for (const Tally& tally : standings.crosstable[row]) {
      cells.push_back(tally.games() == 0
                          ? "."
                          : fmt::format("{}-{}-{}", tally.wins, tally.draws, tally.losses));
    }
    table.add_row(std::move(cells));
  }
  return "Wins-draws-losses of each row against each column\n" + table.text();
}

/// Each variant's cell for each player who has games in it.
std::map<std::string, std::string> variant_column(const Standings& standings) {
  std::map<std::string, std::string> cells;
  for (const auto& [name, rating, tally, forfeits, rank] : standings.players) {
    std::string& cell = cells[name] = bound_mark(rating.bound) + elo_text(rating.elo, 0);
    cell += rating.anchored ? " fixed" : " +/-" + error_text(rating.error95, 0);
    if (standings.references.size() > 1) cell += fmt::format(" g{}", rating.group + 1);
  }
  return cells;
}

std::string side_by_side_text(const RatingReport& report) {
  constexpr std::size_t variants_in_a_table = 6;
  std::string text = "Each variant by itself\n";
  for (std::size_t start = 0; start < report.by_variant.size(); start += variants_in_a_table) {
    const auto lists = std::span(report.by_variant)
                           .subspan(start)
                           .first(std::min(variants_in_a_table, report.by_variant.size() - start));
    std::vector<TextTable::Column> columns = {{"Player", flush_left}};
    std::vector<std::map<std::string, std::string>> cells;
    std::vector<std::string> advantages = {"(first move)"};
    std::vector<std::string> games = {"(games)"};
    for (const Standings& list : lists) {
      const auto& [name, advantage, tally] = list.variants[0];
      columns.push_back({name});
      cells.push_back(variant_column(list));
      advantages.push_back(
          elo_text(advantage.elo, 0) +
          (advantage.fitted ? " +/-" + error_text(advantage.error95, 0) : " fixed"));
      games.push_back(std::to_string(list.games));
    }
    TextTable table(columns);
    for (const RatedPlayer& player : report.overall.players) {
      std::vector<std::string> row = {player.name};
      for (auto& column : cells) row.push_back(column.try_emplace(player.name, ".").first->second);
      table.add_row(std::move(row));
    }
    table.add_row(std::move(advantages));
    table.add_row(std::move(games));
    text += (start > 0 ? "\n" : "") + table.text();
  }
  if (!has_bounds(report.overall) && std::ranges::any_of(report.by_variant, has_bounds)) {
    text.append(bounds_note) += '\n';
  }
  const auto is_split = [](const Standings& list) { return list.references.size() > 1; };
  if (std::ranges::any_of(report.by_variant, is_split)) {
    text += "g1, g2, ... are groups that never met in that variant.\n";
  }
  return text;
}

std::string comparison_text(const Comparison& comparison) {
  const std::string names =
      fmt::format("{} - {}", printable(comparison.player), printable(comparison.other));
  const auto& difference = comparison.difference;
  if (!difference) return names + ": unknown, since no games link them\n";
  return fmt::format("{}: {} +/- {} Elo, LOS {}{}\n", names, elo_text(difference->elo),
                     error_text(difference->error95), percent_text(difference->los),
                     difference->bound ? " (rests on a clean sweep: a bound, not a measure)" : "");
}

}  // namespace

std::string standings_table(const Standings& standings) {
  const bool grouped = standings.references.size() > 1;
  std::vector<TextTable::Column> columns = {
      {"#"},     {"Player", flush_left}, {"Elo"},     {"+/-"}, {"Games"}, {"Score"},
      {"Draws"}, {"Forfeits"},           {"LOS next"}};
  if (grouped) columns.push_back({"Group"});
  if (!standings.versions.empty()) columns.push_back({"Version", flush_left});
  TextTable table(columns);
  for (const auto& [name, rating, tally, forfeits, rank] : standings.players) {
    std::vector<std::string> row(
        {std::to_string(rank), name, bound_mark(rating.bound) + elo_text(rating.elo),
         rating.anchored ? "anchor" : error_text(rating.error95), std::to_string(tally.games()),
         percent_text(tally.score()),
         percent_text(static_cast<double>(tally.draws) / tally.games()), std::to_string(forfeits),
         rating.next ? percent_text(rating.los) : ""});
    if (grouped) row.push_back(std::to_string(rating.group + 1));
    row.push_back(standings.version_of(name));
    table.add_row(std::move(row));
  }
  return table.text();
}

std::string ratings_text(const RatingReport& report) {
  const Standings& overall = report.overall;
  if (overall.games == 0) return "No games.\n";
  std::string text =
      fmt::format("Ratings from {}{} of {}\n", counted(overall.games, "game"),
                  overall.pairs > 0 ? fmt::format(" ({})", counted(overall.pairs, "pair")) : "",
                  overall.variants.size() == 1 ? printable(overall.variants[0].name)
                                               : counted(std::ssize(overall.variants), "variant"));
  text += standings_table(overall) + '\n';
  for (const std::string& note : notes_on(overall)) text += note + '\n';
  for (const std::string& note : report.namesakes) text += note + '\n';
  if (!overall.comparisons.empty()) text += '\n';
  for (const Comparison& comparison : overall.comparisons) text += comparison_text(comparison);
  if (!report.by_variant.empty()) text += '\n' + side_by_side_text(report);
  if (!overall.crosstable.empty()) text += '\n' + crosstable_text(overall);
  return text;
}

}  // namespace tiaojia::arena
