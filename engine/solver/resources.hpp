#pragma once

#include <filesystem>

#include "engine/rules/variant.hpp"

// Estimates of the memory, disk and time that a table needs. The check functions throw a TableError
// that gives the figures.
namespace tiaojia {

// Within a percent for large tables.
double estimated_entries(const Variant& variant, int pieces);

// The cost of a table and the smaller tables that it depends on.
struct SolveCost {
  double memory_bytes = 0;
  double disk_bytes = 0;
  // May be off by a factor of a few, since the game's depth and the processor's speed are unknown.
  double cpu_seconds = 0;
};
SolveCost estimated_cost(const Variant& variant, int pieces);

// The free bytes in the folder, or in its nearest parent that exists.
double free_disk(const std::filesystem::path& folder);

void check_memory_to_solve(const Variant& variant, int pieces);
// Checks the memory for the table, and for all smaller tables if captures remove pieces. A table
// with longer wins takes more. Before it is solved, `longest_plies` is unknown and this checks a
// lower bound.
void check_memory_to_load(const Variant& variant, int pieces, int longest_plies = 0);
void check_disk_to_solve(const Variant& variant, int pieces, const std::filesystem::path& folder,
                         double bytes_already_written);

}  // namespace tiaojia
