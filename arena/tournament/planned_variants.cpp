#include <fmt/format.h>

#include <algorithm>

#include "arena/base/errors.hpp"
#include "arena/base/unicode.hpp"
#include "arena/base/words.hpp"
#include "arena/match/program_arbiter.hpp"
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

PlannedVariant plan_variant(const VariantPtr& rules) {
  return {PlayedVariant(rules), variant_record(*rules)};
}

PlannedVariant plan_variant(const EngineSettings& referee, const HostMaker& make_host) {
  Entrant entrant = identify(referee);
  const auto program = std::make_shared<RefereeProgram>(try_referee(referee, make_host));
  forget_other_files(entrant, program->options);
  // More patience makes no other game.
  Entrant timeless = entrant;
  timeless.engine.limits = {};
  return {PlayedVariant(program),
          {.name = referee.name, .fingerprint = player_record(timeless).fingerprint},
          entrant};
}

Words referee_remarks(const PlannedVariant& variant) {
  const auto& program = variant.played.referee();
  if (!program) return {};
  Words lines = {printable(
      fmt::format("Referee of {}: {}", variant.played.name(), program->settings.command_line()))};
  if (!program->lists_moves) {
    lines.emplace_back(
        "  It does not answer query moves: legality is not checked, and no opening is random");
  }
  if (!program->gives_positions) {
    lines.emplace_back(
        "  It does not answer query fen: a book's positions are not checked, and an opening's "
        "moves are stored as part of the game");
  }
  return lines;
}

std::vector<PlannedVariant> plan_variants(RunSettings& settings, const HostMaker& make_host) {
  std::vector<PlannedVariant> planned;
  for (const EngineSettings& referee : referees_of(settings)) {
    planned.push_back(plan_variant(referee, make_host));
    if (const std::string& lack = planned.back().played.referee()->lack_of_variant; !lack.empty())
      settings.notes.push_back("the referee " + lack);
  }
  if (planned.empty()) {
    for (const VariantPtr& rules : chosen_variants(settings))
      planned.push_back(plan_variant(rules));
  }
  read_books(planned, settings);
  return planned;
}

void read_books(std::vector<PlannedVariant>& planned, RunSettings& settings) {
  const OpeningSettings& openings = settings.play.openings;
  Words without_book;
  for (PlannedVariant& variant : planned) {
    const PlayedVariant& played = variant.played;
    auto book = openings.book.empty()
                    ? Book()
                    : read_book(openings.book, played, openings.plies, settings.encoding);
    if (!book) without_book.push_back(played.name());
    variant.book = std::move(book).value_or(Book());
    if (!variant.book.empty() && openings.start > std::ssize(variant.book)) {
      settings.notes.push_back(
          fmt::format("-openings start={} is past the {} of {}, and counts on from the first",
                      openings.start, counted(std::ssize(variant.book), "opening"), played.name()));
    }
    if (!variant.book.empty()) continue;
    if (played.arbiter()->outcome()) {
      throw std::runtime_error(fmt::format("{} is over in its starting position", played.name()));
    }
    if (played.referee() && !played.referee()->lists_moves && openings.plies > 0) {
      throw std::runtime_error(
          "-openings plies= needs a book, or a referee that answers query moves");
    }
  }
  if (!without_book.empty()) {
    const std::string lack =
        fmt::format("{} has no book for {}", openings.book.string(), fmt::join(without_book, ", "));
    if (without_book.size() == planned.size()) throw std::runtime_error(lack);
    settings.notes.push_back(lack + "; random openings are used there");
  }
}

}  // namespace tiaojia::arena
