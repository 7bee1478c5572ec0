#include "engine/solver/solve.hpp"

#include <fmt/format.h>

#include <cmath>
#include <map>
#include <nlohmann/json.hpp>

#include "engine/cli/commands.hpp"
#include "engine/cli/solve_progress.hpp"
#include "engine/rules/notation.hpp"
#include "engine/solver/position_map.hpp"
#include "engine/solver/resources.hpp"
#include "engine/solver/verify.hpp"
#include "engine/support/text.hpp"

namespace tiaojia {
namespace {

using Json = nlohmann::ordered_json;

// Counting this many positions takes a few seconds.
constexpr double max_counted_positions = 1e8;

// Without captures a side keeps its pieces, so most of a table's positions cannot occur.
Json describe_possible(const VariantPtr& variant, int pieces, const std::string& folder) {
  const LoadedTables tables = load_tables(variant, pieces, folder, 1);
  std::map<Verdict, std::uint64_t> counts;
  Json longest_win;
  int longest_plies = 0;
  for_each_map_position(*variant, [&](const Position& position) {
    const Value value = tables.probe(position);
    ++counts[value.verdict];
    if (value.verdict != Verdict::win || value.plies <= longest_plies) return;
    longest_plies = value.plies;
    longest_win = {{"plies", value.plies}, {"fen", to_fen(variant->board, position)}};
  });
  return {{"positions", counts[Verdict::win] + counts[Verdict::loss] + counts[Verdict::draw]},
          {"wins", counts[Verdict::win]},
          {"losses", counts[Verdict::loss]},
          {"draws", counts[Verdict::draw]},
          {"longest_win", longest_win}};
}

Json describe(const VariantPtr& variant, const TableFile& table, const std::string& folder) {
  const TableSummary& summary = table.summary();
  Json result{{"variant", variant->name},
              {"pieces", summary.pieces},
              {"positions", summary.positions},
              {"wins", summary.wins},
              {"losses", summary.losses},
              {"draws", summary.draws()},
              {"longest_plies", summary.longest_plies()},
              {"start", nullptr},
              {"first_moves", Json::object()},
              {"longest_win", nullptr},
              {"by_ply", summary.by_ply},
              {"stored", summary.stored},
              {"file", table.name()}};
  if (summary.longest_win != 0) {
    result["longest_win"] = {{"plies", summary.longest_win}, {"fen", summary.longest_win_fen}};
  }
  const Position& start = variant->start;
  if (summary.pieces != count(start.occupied())) return result;
  if (!variant->switches.captures() && map_size(*variant) <= max_counted_positions) {
    result["possible"] = describe_possible(variant, summary.pieces, folder);
  }
  const Tablebase tables(variant, folder);
  result["start"] = to_text(tables.value(start));
  for (const Move move : legal_moves(*variant, start)) {
    const Position next = play(*variant, start, move);
    result["first_moves"][to_text(variant->board, move)] =
        to_text(value_of_move(start, next, tables.value(next)));
  }
  return result;
}

void print_for_people(const Json& result) {
  const auto text = [](const Json& value) { return value.get<std::string>(); };
  fmt::print("{} with {} pieces: {}\n", text(result["variant"]), result["pieces"].dump(),
             text(result["file"]));
  const bool is_narrowed = result.contains("possible");
  const Json& counts = is_narrowed ? result["possible"] : result;
  fmt::print("  positions    {}, {}\n", counts["positions"].dump(),
             is_narrowed ? "with each side's pieces as at the start"
                         : "however the pieces are divided between the sides");
  for (const char* key : {"wins", "losses", "draws"}) {
    fmt::print("  {:<13}{}\n", key, counts[key].dump());
  }
  if (const Json& longest = counts["longest_win"]; !longest.is_null()) {
    fmt::print("  longest win  {} {}, from {}\n", longest["plies"].dump(),
               longest["plies"] == 1 ? "ply" : "plies", text(longest["fen"]));
  }
  if (!result["start"].is_null()) fmt::print("  start        {}\n", text(result["start"]));
  for (const auto& [move, value] : result["first_moves"].items()) {
    fmt::print("    {:<11}{}\n", move, text(value));
  }
  if (result.contains("verified")) {
    fmt::print("  verified     {} of {} stored positions\n", result["verified"].dump(),
               result["stored"].dump());
  }
}

void print_json(const Json& result) {
  fmt::print("{}\n", result.dump(-1, ' ', false, Json::error_handler_t::replace));
}

void print_estimate(const Variant& variant, int pieces, const SolveRequest& request) {
  const SolveCost cost = estimated_cost(variant, pieces);
  const double positions =
      combinations(variant.board.size(), pieces) * (std::ldexp(1.0, pieces) - 2);
  const double stored = estimated_entries(variant, pieces);
  const auto memory = static_cast<double>(usable_memory());
  const double disk = free_disk(request.folder);
  if (request.json) {
    return print_json({{"variant", variant.name},
                       {"pieces", pieces},
                       {"positions", positions},
                       {"stored", stored},
                       {"memory_bytes", std::ceil(cost.memory_bytes)},
                       {"usable_memory_bytes", memory},
                       {"disk_bytes", std::ceil(cost.disk_bytes)},
                       {"free_disk_bytes", disk},
                       {"cpu_seconds", cost.cpu_seconds},
                       {"threads", request.threads}});
  }
  const auto need = [](double needed, double there) {
    return fmt::format("{}; there is {}{}", size_text(needed), needed > there ? "only " : "",
                       size_text(there));
  };
  fmt::print("{} with {} pieces, estimated\n", variant.name, pieces);
  fmt::print("  positions    {:.3g}, of which {:.3g} are stored\n", positions, stored);
  fmt::print("  memory       {}\n", need(cost.memory_bytes, memory));
  fmt::print("  disk         {}\n", need(cost.disk_bytes, disk));
  fmt::print("  time         roughly {} on {} thread{}; a deep game takes a few times that\n",
             duration_text(cost.cpu_seconds / request.threads), request.threads,
             request.threads == 1 ? "" : "s");
}

TableFile solve_showing_progress(const VariantPtr& variant, int pieces,
                                 const SolveRequest& request) {
  SolveProgress progress(*variant);
  return solve_to_folder(
      variant, pieces, request.folder,
      {.workers = {.threads = request.threads,
                   .on_progress = std::bind_front(&SolveProgress::show_stage, &progress)},
       .on_table = std::bind_front(&SolveProgress::begin_table, &progress),
       .on_ply = std::bind_front(&SolveProgress::end_ply, &progress)});
}

}  // namespace

void run_solve(const Engine& engine, const SolveRequest& request) {
  const VariantPtr& variant = engine.game().shared_variant();
  const int pieces = request.pieces.value_or(count(variant->start.occupied()));
  check_pieces(*variant, pieces);
  if (request.estimate) return print_estimate(*variant, pieces, request);
  const bool verifies = request.verify || request.sample;
  if (verifies) check_memory_to_load(*variant, pieces);
  const TableFile table = solve_showing_progress(variant, pieces, request);
  Json result = describe(variant, table, request.folder);
  if (verifies) {
    const LoadedTables tables = load_tables(variant, pieces, request.folder, request.threads);
    for (int size = fewest_pieces_reached(*variant, pieces); size <= pieces; ++size) {
      result["verified"] =
          verify_table(tables, size, request.sample, request.threads, VerifyProgress());
    }
  }
  if (request.json) {
    print_json(result);
  } else {
    print_for_people(result);
  }
}

}  // namespace tiaojia
