#include "engine/solver/resources.hpp"

#include <fmt/format.h>
#include <sys/resource.h>
#include <unistd.h>

#include <cmath>
#include <fstream>

#include "engine/solver/error.hpp"
#include "engine/solver/occupancy_index.hpp"
#include "engine/solver/packed_codes.hpp"

namespace tiaojia {
namespace {

// The journal and the table together, for a game with few draws.
constexpr double disk_bytes_per_entry = 1.5;

double usable_memory() {
  double bytes =
      static_cast<double>(sysconf(_SC_PHYS_PAGES)) * static_cast<double>(sysconf(_SC_PAGESIZE));
  if (rlimit limit{}; getrlimit(RLIMIT_AS, &limit) == 0) {
    bytes = std::min(bytes, static_cast<double>(limit.rlim_cur));
  }
  if (double limit = 0; std::ifstream("/sys/fs/cgroup/memory.max") >> limit) {
    bytes = std::min(bytes, limit);
  }
  return bytes;
}

double slots(const Variant& variant, int pieces) {
  return std::ceil(combinations(variant.board.size(), pieces) /
                   static_cast<double>(variant.symmetries.size()));
}

double index_bytes(const Variant& variant, int pieces) {
  return 16 * slots(variant, pieces) + combinations(variant.board.size(), pieces) / 4;
}

double loaded_bytes(const Variant& variant, int pieces, int longest_plies) {
  const double per_entry = 1 + PackedCodes::extra_bits(variant.switches, longest_plies) / 8.0;
  double bytes = 0;
  for (int size = variant.switches.convert ? pieces : 2; size <= pieces; ++size) {
    bytes += estimated_entries(variant, size) * per_entry + index_bytes(variant, size);
  }
  return bytes;
}

void require(const Variant& variant, int pieces, double needed, double there,
             std::string_view what) {
  if (needed <= there) return;
  throw TableError(fmt::format(
      "{} with {} pieces has {:.2g} positions to store and needs about "
      "{:.1f} GB of {}; there is {:.1f} GB",
      variant.name, pieces, estimated_entries(variant, pieces), needed / 1e9, what, there / 1e9));
}

}  // namespace

double estimated_entries(const Variant& variant, int pieces) {
  return std::ldexp(slots(variant, pieces), pieces);
}

void check_memory_to_solve(const Variant& variant, int pieces) {
  const Switches& rules = variant.switches;
  const double plane =
      std::max(estimated_entries(variant, pieces) / 8, 16 * slots(variant, pieces));
  double bytes = (rules.extra_turn || !rules.convert ? 4 : 3) * plane +
                 index_bytes(variant, pieces) + index_bytes(variant, pieces - 1);
  if (!rules.convert) {
    bytes += 2 * estimated_entries(variant, pieces) + loaded_bytes(variant, pieces - 1, 0);
  }
  require(variant, pieces, bytes, usable_memory(), "memory");
}

void check_memory_to_load(const Variant& variant, int pieces, int longest_plies) {
  require(variant, pieces, loaded_bytes(variant, pieces, longest_plies), usable_memory(),
          "memory to be loaded");
}

void check_disk_to_solve(const Variant& variant, int pieces, const std::filesystem::path& folder,
                         double bytes_already_written) {
  require(variant, pieces, disk_bytes_per_entry * estimated_entries(variant, pieces),
          static_cast<double>(std::filesystem::space(folder).available) + bytes_already_written,
          "disk in " + folder.string());
}

}  // namespace tiaojia
