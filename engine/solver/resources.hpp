#pragma once

#include <filesystem>

#include "engine/rules/variant.hpp"

// What a table needs of the machine. The checks throw TableError with the figures.
namespace tiaojia {

// Within a percent for large tables.
double estimated_entries(const Variant& variant, int pieces);

// For a table and those that it rests on.
struct SolveCost {
  double memory_bytes = 0;
  double disk_bytes = 0;
  // Good only to a factor of a few: neither the game's depth nor the processor's speed is known.
  double cpu_seconds = 0;
};
SolveCost estimated_cost(const Variant& variant, int pieces);

// In the folder, or where it would be made.
double free_disk(const std::filesystem::path& folder);

void check_memory_to_solve(const Variant& variant, int pieces);
// For the table and, where pieces are removed, all smaller ones. A deep table takes more, so
// before it is solved only the least that it can take is known.
void check_memory_to_load(const Variant& variant, int pieces, int longest_plies = 0);
void check_disk_to_solve(const Variant& variant, int pieces, const std::filesystem::path& folder,
                         double bytes_already_written);

}  // namespace tiaojia
