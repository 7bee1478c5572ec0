#pragma once

#include <filesystem>
#include <map>
#include <mutex>
#include <string>

#include "engine/solver/tablebase.hpp"

namespace tiaojia::arena {

/// The tables of each variant, opened when first asked for. Any thread may call it.
class TableShelf {
 public:
  /// With an empty path only the small games have values. Throws if it names no folder.
  explicit TableShelf(std::filesystem::path folder);

  const Tablebase& of(const VariantPtr& variant);

 private:
  std::filesystem::path folder_;
  std::mutex mutex_;
  std::map<std::string, Tablebase> tables_;  ///< By the variant's definition.
};

}  // namespace tiaojia::arena
