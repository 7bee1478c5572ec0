#pragma once

#include <filesystem>

#include "engine/solver/retrograde.hpp"

namespace tiaojia {

constexpr int min_table_pieces = 2;

// The path of the folder's table for these rules, even if it was solved under another variant name.
// If there is none, the path that a new table should get.
std::filesystem::path table_path(const std::filesystem::path& folder, const Definition& variant,
                                 int pieces);
// The piece count of the smallest table that this one depends on. It is `pieces` unless captures
// remove pieces.
int fewest_pieces_reached(const Definition& variant, int pieces);
// Throws TableError if the piece count is out of range.
void check_pieces(const Definition& variant, int pieces);

struct SolveOptions {
  Workers workers{};
  Method method = Method::quickest;
  // Called only for tables that still have to be solved.
  std::function<void(int pieces)> on_table = [](int) {};
  std::function<void(const PlyDone&)> on_ply = [](const PlyDone&) {};
};

// Solves the table, and the smaller tables that it depends on, into the folder. Keeps existing
// tables and resumes an interrupted solve. Throws TableError.
TableFile solve_to_folder(const VariantPtr& variant, int pieces,
                          const std::filesystem::path& folder, const SolveOptions& options);

// Solves small tables without files. Returns them in ascending order of pieces.
std::vector<TableFile> solve_in_memory(const VariantPtr& variant, int pieces);

// Loads a table and the smaller tables that it depends on.
LoadedTables load_tables(const VariantPtr& variant, int pieces, const std::filesystem::path& folder,
                         int threads);

}  // namespace tiaojia
