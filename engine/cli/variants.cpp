#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/cli/commands.hpp"
#include "engine/rules/catalog.hpp"
#include "engine/rules/variant_file.hpp"

namespace tiaojia {

void list_variants(const Engine& engine, bool json, bool only_chosen) {
  std::vector<Definition> variants;
  if (only_chosen) {
    variants.push_back(static_cast<const Definition&>(engine.game().variant()));
  } else {
    for (const std::string& name : builtin_names()) variants.push_back(builtin_definition(name));
  }
  if (json) {
    std::vector<std::string> objects(variants.size());
    std::ranges::transform(variants, objects.begin(), [](const auto& one) { return to_json(one); });
    fmt::print("[\n{}\n]\n", fmt::join(objects, ",\n"));
    return;
  }
  fmt::print("{:<15} {:>6} {:>6}  {}\n", "name", "points", "pieces", "title; aliases");
  for (const Definition& variant : variants) {
    fmt::print("{:<15} {:>6} {:>6}  {}{}{}\n", variant.name, variant.board.size(),
               count(variant.start.occupied()), variant.title, variant.aliases.empty() ? "" : "; ",
               fmt::join(variant.aliases, ", "));
  }
}

}  // namespace tiaojia
