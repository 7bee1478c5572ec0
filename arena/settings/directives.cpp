#include <fmt/format.h>

#include <algorithm>

#include "arena/base/errors.hpp"
#include "arena/base/unicode.hpp"
#include "arena/base/words.hpp"
#include "arena/settings/flags.hpp"
#include "arena/settings/overrides.hpp"

namespace tiaojia::arena {
namespace {

void apply_directive(RunSettings& settings, const Directive& directive, RepeatedValues& repeated) {
  const auto& flags = run_flags();
  const auto flag = std::find_if(flags.begin(), flags.end(), [&](const Flag& known) {
    return same_ignoring_case(known.name, directive.flag);
  });
  if (flag == flags.end()) {
    Words names;
    names.reserve(flags.size());
    for (const Flag& known : flags) names.push_back(known.name);
    throw UsageError("is not a setting" + did_you_mean(directive.flag, names));
  }
  const Words& words = directive.words;
  if (!directive.keys.empty() && !flag->takes_keys()) throw UsageError("takes no table of keys");
  repeated.add(*flag, directive, settings.notes);
  if (flag->takes == Flag::Takes::nothing) {
    if (words.size() > 1) throw UsageError("takes true or false");
    if (!words.empty() && !parse_switch(words[0])) return;
  } else if (flag->needs_value() && words.empty() && directive.keys.empty()) {
    throw UsageError("needs a value");
  } else if (flag->takes == Flag::Takes::one_word && words.size() > 1) {
    throw UsageError("takes one value");
  }
  flag->apply(settings, directive);
  settings.applied.push_back(directive);
}

}  // namespace

void apply_directives(RunSettings& settings, const std::vector<Directive>& directives) {
  for (const Directive& directive : directives) {
    if (directive.flag == "variant") settings.variants.clear();
    if (directive.flag == "variant-file") settings.variant_files.clear();
    if (directive.flag == "referee") settings.referees.clear();
    if (directive.flag == "worker") settings.session.workers.clear();
  }
  RepeatedValues repeated;
  for (const Directive& directive : directives) {
    const auto located = [&](const std::exception& error, std::string_view advice = "") {
      return UsageError(fmt::format("{} {}{}", directive.place(), error.what(), advice));
    };
    try {
      apply_directive(settings, directive, repeated);
    } catch (const UnknownKey& error) {
      // In TOML a key belongs to the last table above it.
      throw located(error, directive.keys.empty()
                               ? ""
                               : " (the event's own settings go above the first [table])");
    } catch (const UsageError& error) {
      throw located(error);
    } catch (const std::invalid_argument& error) {
      throw located(error);
    }
  }
}

}  // namespace tiaojia::arena
