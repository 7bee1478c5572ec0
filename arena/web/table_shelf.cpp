#include "arena/web/table_shelf.hpp"

#include <algorithm>

#include "arena/base/console.hpp"
#include "engine/rules/variant_file.hpp"

namespace tiaojia::arena {

TableShelf::TableShelf(std::filesystem::path folder) : folder_(std::move(folder)) {
  if (folder_.empty()) return;
  if (!is_directory(folder_))
    throw std::runtime_error("-tables: there is no folder " + folder_.string());
  const auto is_table = [](const auto& entry) { return entry.path().extension() == ".tjt"; };
  if (std::ranges::none_of(std::filesystem::directory_iterator(folder_), is_table))
    warn_once("-tables: " + folder_.string() + " holds no table; tiaojia solve makes them");
}

const Tablebase& TableShelf::of(const VariantPtr& variant) {
  const std::lock_guard lock(mutex_);
  return tables_.try_emplace(to_toml(*variant), variant, folder_).first->second;
}

}  // namespace tiaojia::arena
