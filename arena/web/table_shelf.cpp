#include "arena/web/table_shelf.hpp"

#include "engine/rules/variant_file.hpp"

namespace tiaojia::arena {

TableShelf::TableShelf(std::filesystem::path folder) : folder_(std::move(folder)) {
  if (!folder_.empty() && !is_directory(folder_)) {
    throw std::runtime_error("-tables: there is no folder " + folder_.string());
  }
}

const Tablebase& TableShelf::of(const VariantPtr& variant) {
  const std::lock_guard lock(mutex_);
  return tables_.try_emplace(to_toml(*variant), variant, folder_).first->second;
}

}  // namespace tiaojia::arena
