#pragma once

#include <filesystem>

#include "engine/rules/variant.hpp"

// What a table needs of the machine. The checks throw TableError with the figures.
namespace tiaojia {

// Within a percent for large tables.
double estimated_entries(const Variant& variant, int pieces);

void check_memory_to_solve(const Variant& variant, int pieces);
// For the table and, where pieces are removed, all smaller ones. A deep table takes more, so
// before it is solved only the least that it can take is known.
void check_memory_to_load(const Variant& variant, int pieces, int longest_plies = 0);
void check_disk_to_solve(const Variant& variant, int pieces, const std::filesystem::path& folder,
                         double bytes_already_written);

}  // namespace tiaojia
