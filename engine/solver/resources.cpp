#include "engine/solver/resources.hpp"

#include <fmt/format.h>

#include <cmath>

#include "engine/solver/error.hpp"
#include "engine/solver/occupancy_index.hpp"
#include "engine/solver/packed_codes.hpp"
#include "engine/solver/solve.hpp"
#include "engine/support/limits.hpp"
#include "engine/support/text.hpp"

namespace tiaojia {
namespace {

// The journal and the table together, for a game with few draws.
constexpr double disk_bytes_per_entry = 1.5;
// The program itself, its small tables and its buffers.
constexpr double fixed_memory_bytes = 2e7;

double slots(const Variant& variant, int pieces) {
  return std::ceil(combinations(variant.board.size(), pieces) /
                   static_cast<double>(variant.symmetries.size()));
}

double index_bytes(const Variant& variant, int pieces) {
  return 16 * slots(variant, pieces) + combinations(variant.board.size(), pieces) / 4;
}

double disk_bytes(const Variant& variant, int pieces) {
  return disk_bytes_per_entry * estimated_entries(variant, pieces);
}

double loaded_bytes(const Variant& variant, int pieces, int longest_plies) {
  const double per_entry = 1 + PackedCodes::extra_bits(variant.switches, longest_plies) / 8.0;
  double bytes = 0;
  for (int size = fewest_pieces_reached(variant, pieces); size <= pieces; ++size) {
    bytes += estimated_entries(variant, size) * per_entry + index_bytes(variant, size);
  }
  return bytes;
}

double solving_bytes(const Variant& variant, int pieces) {
  const Switches& rules = variant.switches;
  const bool removes = fewest_pieces_reached(variant, pieces) < pieces;
  const double entries = estimated_entries(variant, pieces);
  const double plane = std::max(entries / 8, 16 * slots(variant, pieces));
  return fixed_memory_bytes + (rules.extra_turn || removes ? 4 : 3) * plane +
         index_bytes(variant, pieces) + index_bytes(variant, pieces - 1) +
         (removes ? 2 * entries + loaded_bytes(variant, pieces - 1, 0) : 0);
}

// Fitted to the solves in docs/solved.md.
double solving_seconds(const Variant& variant, int pieces) {
  const double sweeps = 1.5 * pieces * pieces * (variant.switches.extra_turn ? 2 : 1);
  const double words = std::ldexp(1.0, pieces) / 64;
  const bool in_registers = best_instruction_set() == InstructionSet::avx512 && words <= 16;
  const double nanoseconds_per_piece = in_registers ? 30 + words : 40 + 3 * words;
  const double sweep = slots(variant, pieces) * pieces * nanoseconds_per_piece;
  const bool removes = fewest_pieces_reached(variant, pieces) < pieces;
  const double nanoseconds_per_entry = removes ? 1000 : 10;
  return (sweeps * sweep + estimated_entries(variant, pieces) * nanoseconds_per_entry) / 1e9;
}

void require(const Variant& variant, int pieces, double needed, double there,
             std::string_view what) {
  if (needed <= there) return;
  throw TableError(fmt::format(
      "{} with {} pieces has {:.2g} positions to store and needs about {} of {}; there is {}",
      variant.name, pieces, estimated_entries(variant, pieces), size_text(needed), what,
      size_text(there)));
}

}  // namespace

double estimated_entries(const Variant& variant, int pieces) {
  return std::ldexp(slots(variant, pieces), pieces);
}

SolveCost estimated_cost(const Variant& variant, int pieces) {
  SolveCost cost;
  for (int size = fewest_pieces_reached(variant, pieces); size <= pieces; ++size) {
    cost.memory_bytes = std::max(cost.memory_bytes, solving_bytes(variant, size));
    cost.disk_bytes += disk_bytes(variant, size);
    cost.cpu_seconds += solving_seconds(variant, size);
  }
  return cost;
}

double free_disk(const std::filesystem::path& folder) {
  std::filesystem::path existing = std::filesystem::current_path() / folder;
  // On Windows even the root may be missing.
  while (existing.has_relative_path() && !std::filesystem::exists(existing)) {
    existing = existing.parent_path();
  }
  return static_cast<double>(std::filesystem::space(existing).available);
}

void check_memory_to_solve(const Variant& variant, int pieces) {
  require(variant, pieces, estimated_cost(variant, pieces).memory_bytes,
          static_cast<double>(usable_memory()), "memory");
}

void check_memory_to_load(const Variant& variant, int pieces, int longest_plies) {
  require(variant, pieces, fixed_memory_bytes + loaded_bytes(variant, pieces, longest_plies),
          static_cast<double>(usable_memory()), "memory to be loaded");
}

void check_disk_to_solve(const Variant& variant, int pieces, const std::filesystem::path& folder,
                         double bytes_already_written) {
  require(variant, pieces, disk_bytes(variant, pieces), free_disk(folder) + bytes_already_written,
          "disk in " + folder.string());
}

}  // namespace tiaojia
