#include "engine/solver/tablebase.hpp"

#include <fmt/format.h>

#include <map>
#include <mutex>

#include "engine/rules/catalog.hpp"
#include "engine/rules/variant_file.hpp"
#include "engine/solver/error.hpp"
#include "engine/solver/resources.hpp"
#include "engine/solver/solve.hpp"
#include "engine/support/platform.hpp"

namespace tiaojia {
namespace {

// Tables up to this size are solved on demand, which takes a few hundredths of a second.
constexpr double most_entries_on_the_spot = 300'000;
// A prime, because related positions lie at regular strides and would otherwise collide.
constexpr std::size_t cached_blocks = 1021;

}  // namespace

class Tablebase::Tables {
 public:
  Tables(VariantPtr variant, std::filesystem::path folder)
      : variant_(std::move(variant)), folder_(std::move(folder)), layout_(*variant_) {}

  std::optional<Value> probe(const Position& position) {
    if (const auto value = value_without_pieces(position)) return value;
    if (is_banned_start(*variant_, position)) {
      if (table(count(position.occupied())) == nullptr) return {};
      Value best{Verdict::loss, 0};
      for (const Move move : legal_moves(*variant_, position)) {
        const Position next = play(*variant_, position, move);
        best =
            std::ranges::max(best, value_of_move(position, next, value(next)), {}, &Value::merit);
      }
      return best;
    }
    const int pieces = count(position.occupied());
    const TableFile* file = table(pieces);
    if (file == nullptr) return {};
    const Place place = layout_.place_of(position);
    const TableBlock& block = read_block(*file, file->block_of(place.occupancy));
    const auto slot = std::ranges::lower_bound(block.occupancies, place.occupancy);
    if (slot == block.occupancies.end() || *slot != place.occupancy) {
      file->refuse_as_damaged("order of positions");
    }
    return decode(block.code((slot - block.occupancies.begin()) << pieces | place.colouring));
  }

  Value value(const Position& position) {
    if (const auto found = probe(position)) return *found;
    const int pieces = count(position.occupied());
    throw TableError(fmt::format(
        "there is no table of {} with {} pieces{}; make it with: tiaojia solve {} --pieces {} "
        "--out {}",
        variant_->name, pieces,
        folder_.empty() ? " (no folder of tables is set)" : " in " + folder_.string(),
        variant_flag(), pieces,
        platform::quoted_argument(folder_.empty() ? "tables" : folder_.string())));
  }

  std::mutex mutex;

 private:
  struct CachedBlock {
    const TableFile* file = nullptr;
    std::size_t index = 0;
    TableBlock block;
  };

  std::string variant_flag() const {
    const bool built_in =
        std::ranges::count(builtin_names(), variant_->name) != 0 &&
        rules_signature(builtin_definition(variant_->name)) == rules_signature(*variant_);
    return built_in ? "--variant " + variant_->name : "--variant-file FILE";
  }

  // A missing table is looked for again each time, since it may have been made meanwhile.
  const TableFile* table(int pieces) {
    if (!files_.contains(pieces)) {
      const auto path = table_path(folder_, *variant_, pieces);
      if (std::error_code ignored; !folder_.empty() && std::filesystem::exists(path, ignored)) {
        files_.emplace(pieces, TableFile(File::to_read(path), *variant_, pieces));
      } else if (is_small(pieces)) {
        for (TableFile& file : solve_in_memory(variant_, pieces)) {
          const int size = file.summary().pieces;
          files_.emplace(size, std::move(file));
        }
      } else {
        return nullptr;
      }
    }
    return &files_.at(pieces);
  }

  bool is_small(int pieces) const {
    for (int size = fewest_pieces_reached(*variant_, pieces); size <= pieces; ++size) {
      if (estimated_entries(*variant_, size) > most_entries_on_the_spot) return false;
    }
    return true;
  }

  const TableBlock& read_block(const TableFile& file, std::size_t index) {
    CachedBlock& cached = cache_[(index + file.summary().stored) % cached_blocks];
    if (cached.file != &file || cached.index != index)
      cached = {&file, index, file.read_block(index)};
    return cached.block;
  }

  VariantPtr variant_;
  std::filesystem::path folder_;
  Layout layout_;
  std::map<int, TableFile> files_;
  std::vector<CachedBlock> cache_{cached_blocks};
};

Tablebase::Tablebase(VariantPtr variant, std::filesystem::path folder)
    : tables_(std::make_unique<Tables>(std::move(variant), std::move(folder))) {}

Tablebase::~Tablebase() = default;

std::optional<Value> Tablebase::probe(const Position& position) const {
  const std::lock_guard lock(tables_->mutex);
  return tables_->probe(position);
}

Value Tablebase::value(const Position& position) const {
  const std::lock_guard lock(tables_->mutex);
  return tables_->value(position);
}

}  // namespace tiaojia
