#include <fmt/format.h>

#include <algorithm>

#include "arena/base/errors.hpp"
#include "arena/base/words.hpp"
#include "arena/model/stored_rules.hpp"
#include "arena/tournament/event_plan.hpp"
#include "engine/rules/catalog.hpp"
#include "engine/rules/error.hpp"
#include "engine/rules/variant_file.hpp"

namespace tiaojia::arena {
namespace {

VariantPtr variant_called(const std::string& name, const std::vector<VariantPtr>& from_files) {
  for (const VariantPtr& variant : from_files) {
    if (answers_to(*variant, name)) return variant;
  }
  try {
    return builtin_variant(name);
  } catch (const RulesError& error) {
    throw UsageError(
        fmt::format("-variant: {}{}", error.what(), did_you_mean(name, builtin_names())));
  }
}

std::vector<VariantPtr> chosen_variants(RunSettings& settings) {
  std::vector<VariantPtr> from_files;
  from_files.reserve(settings.variant_files.size());
  for (const auto& file : settings.variant_files) from_files.push_back(load_variant_file(file));
  std::vector<VariantPtr> chosen;
  const auto choose = [&](const VariantPtr& variant) {
    const auto same = std::ranges::find(chosen, variant->name, [](auto& v) { return v->name; });
    if (same == chosen.end()) return chosen.push_back(variant);
    if (variant_record(**same).fingerprint == variant_record(*variant).fingerprint) return;
    throw UsageError("two different variants are named " + variant->name);
  };
  for (const std::string& name : settings.variants) {
    const Words names = same_ignoring_case(name, "all") ? builtin_names() : Words{name};
    for (const std::string& one : names) choose(variant_called(one, from_files));
  }
  for (const VariantPtr& variant : from_files) choose(variant);
  if (chosen.empty()) choose(builtin_variant(default_variant));
  return chosen;
}

}  // namespace

std::vector<PlannedVariant> plan_variants(RunSettings& settings) {
  const OpeningSettings& openings = settings.play.openings;
  std::vector<PlannedVariant> planned;
  Words without_book;
  for (const VariantPtr& variant : chosen_variants(settings)) {
    const PlayedVariant played(variant);
    auto book = openings.book.empty()
                    ? Book()
                    : read_book(openings.book, played, openings.plies, settings.encoding);
    if (!book) without_book.push_back(played.name());
    planned.push_back({played, std::move(book).value_or(Book())});
    if (planned.back().book.empty() && played.arbiter()->outcome()) {
      throw std::runtime_error(fmt::format("{} is over in its starting position", variant->name));
    }
  }
  if (!without_book.empty()) {
    const std::string lack =
        fmt::format("{} has no book for {}", openings.book.string(), fmt::join(without_book, ", "));
    if (without_book.size() == planned.size()) throw std::runtime_error(lack);
    settings.notes.push_back(lack + "; random openings are used there");
  }
  return planned;
}

}  // namespace tiaojia::arena
