#include "engine/solver/solve.hpp"

#include <fmt/format.h>

#include "engine/solver/assemble.hpp"
#include "engine/solver/error.hpp"
#include "engine/solver/resources.hpp"

// Solves a table from start to finish. If captures remove pieces, the smaller tables are solved
// first, from two pieces up. For each table, run_retrograde fills a journal and assemble_table
// turns it into a .part file. That file is then renamed and the journal is deleted.
//
// To learn the solver, read space.hpp and then retrograde.cpp.

namespace tiaojia {
namespace {

namespace fs = std::filesystem;

void solve_one(const VariantPtr& variant, int pieces, const LoadedTables& smaller, File log,
               const File& table, const SolveOptions& options) {
  options.on_table(pieces);
  const Space space(variant, pieces);
  Journal journal(std::move(log), space, options.workers);
  std::optional<Exits> exits;
  if (fewest_pieces_reached(*variant, pieces) < pieces)
    exits.emplace(space, smaller, options.workers);
  run_retrograde(space, exits ? &*exits : nullptr, journal, options.workers, options.method,
                 options.on_ply);
  assemble_table(space, journal, table, options.workers);
}

fs::path journal_path(fs::path table) { return table += ".journal"; }

void solve_missing(const VariantPtr& variant, int pieces, const LoadedTables& smaller,
                   const fs::path& path, const SolveOptions& options) {
  File table = File::to_write(fs::path(path) += ".part");
  solve_one(variant, pieces, smaller, File::to_write(journal_path(path)), table, options);
  table.publish(path);
  fs::remove(journal_path(path));
}

}  // namespace

fs::path table_path(const fs::path& folder, const Definition& variant, int pieces) {
  const std::string ending = fmt::format("-{}.tjt", pieces);
  fs::path named = folder / (variant.name + ending);
  std::error_code missing;
  std::vector<fs::path> paths;
  for (const auto& entry : fs::directory_iterator(folder, missing)) {
    if (entry.path().string().ends_with(ending) && entry.is_regular_file(missing)) {
      paths.push_back(entry.path());
    }
  }
  std::ranges::sort(paths);
  std::ranges::stable_partition(paths, [&](const fs::path& path) { return path == named; });
  for (const fs::path& path : paths) {
    try {
      const TableFile fitting(File::to_read(path), variant, pieces);
      return path;
    } catch (const TableError&) {
      // Skip a file that does not fit. If it has the variant's own name, the caller opens it and
      // reports the error.
      continue;
    }
  }
  return named;
}

int fewest_pieces_reached(const Definition& variant, int pieces) {
  return variant.switches.convert || !variant.switches.captures() ? pieces : min_table_pieces;
}

void check_pieces(const Definition& variant, int pieces) {
  if (pieces >= min_table_pieces && pieces <= variant.board.size()) return;
  throw TableError(fmt::format("a table of {} has from {} to {} pieces, not {}", variant.name,
                               min_table_pieces, variant.board.size(), pieces));
}

TableFile solve_to_folder(const VariantPtr& variant, int pieces, const fs::path& folder,
                          const SolveOptions& options) {
  check_pieces(*variant, pieces);
  const fs::path wanted = table_path(folder, *variant, pieces);
  if (!fs::exists(wanted)) {
    check_memory_to_solve(*variant, pieces);
    std::error_code error;
    fs::create_directories(folder, error);
    if (error)
      throw TableError(fmt::format("cannot make {}: {}", folder.string(), error.message()));
    const auto written = fs::file_size(journal_path(wanted), error);
    check_disk_to_solve(*variant, pieces, folder, error ? 0 : static_cast<double>(written));
  }
  LoadedTables smaller(variant);
  for (int size = fewest_pieces_reached(*variant, pieces);; ++size) {
    const fs::path path = table_path(folder, *variant, size);
    if (!fs::exists(path)) solve_missing(variant, size, smaller, path, options);
    TableFile table(File::to_read(path), *variant, size);
    if (size == pieces) return table;
    smaller.load(table, options.workers.threads);
  }
}

std::vector<TableFile> solve_in_memory(const VariantPtr& variant, int pieces) {
  std::vector<TableFile> tables;
  LoadedTables smaller(variant);
  for (int size = fewest_pieces_reached(*variant, pieces); size <= pieces; ++size) {
    if (!tables.empty()) smaller.load(tables.back(), 1);
    File file = File::in_memory();
    solve_one(variant, size, smaller, File::in_memory(), file, {});
    tables.emplace_back(std::move(file), *variant, size);
  }
  return tables;
}

LoadedTables load_tables(const VariantPtr& variant, int pieces, const fs::path& folder,
                         int threads) {
  const auto open = [&](int size) {
    return TableFile(File::to_read(table_path(folder, *variant, size)), *variant, size);
  };
  check_memory_to_load(*variant, pieces, open(pieces).summary().longest_plies());
  LoadedTables tables(variant);
  for (int size = fewest_pieces_reached(*variant, pieces); size <= pieces; ++size) {
    tables.load(open(size), threads);
  }
  return tables;
}

}  // namespace tiaojia
