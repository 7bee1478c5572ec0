#pragma once

#include <algorithm>
#include <string_view>
#include <vector>

#include "engine/rules/catalog.hpp"

namespace tiaojia::test {

/// Takes the first byte, and gives the built-in variant that it selects: 'a' is the first by name.
inline const VariantPtr& take_variant(std::string_view& text) {
  static const auto variants = [] {
    std::vector<std::string> names = builtin_names();
    std::ranges::sort(names);
    std::vector<VariantPtr> all(names.size());
    std::ranges::transform(names, all.begin(), builtin_variant);
    return all;
  }();
  if (text.empty()) return variants[0];
  const auto selector = static_cast<unsigned char>(text[0] - 'a');
  text.remove_prefix(1);
  return variants[selector % variants.size()];
}

}  // namespace tiaojia::test
