#pragma once

#include <filesystem>

#include "engine/solver/retrograde.hpp"

namespace tiaojia {

constexpr int min_table_pieces = 2;

// The folder's table for these rules, whatever its variant was called; or else where it belongs.
std::filesystem::path table_path(const std::filesystem::path& folder, const Definition& variant,
                                 int pieces);
// The smallest table that one of so many pieces rests on: itself, unless pieces are removed.
int fewest_pieces_reached(const Definition& variant, int pieces);
// Throws TableError if no table can have so many.
void check_pieces(const Definition& variant, int pieces);

struct SolveOptions {
  Workers workers{};
  Method method = Method::quickest;
  // These hear of each table that is not there yet.
  std::function<void(int pieces)> on_table = [](int) {};
  std::function<void(const PlyDone&)> on_ply = [](const PlyDone&) {};
};

// Makes the table in the folder, and those that it rests on. It keeps what is already there, and
// goes on with what was interrupted. Throws TableError.
TableFile solve_to_folder(const VariantPtr& variant, int pieces,
                          const std::filesystem::path& folder, const SolveOptions& options);

// The same without a file, for small tables. They come from the fewest pieces up.
std::vector<TableFile> solve_in_memory(const VariantPtr& variant, int pieces);

// A table of the folder and those that it rests on.
LoadedTables load_tables(const VariantPtr& variant, int pieces, const std::filesystem::path& folder,
                         int threads);

}  // namespace tiaojia
