#pragma once

#include <functional>
#include <string>
#include <vector>

#include "arena/settings/run_settings.hpp"

// The one table of `run`'s flags. The command line and event files both go through it,
// so that they cannot disagree.
namespace tiaojia::arena {

struct Flag {
  /// A flag of an `any_` kind may also be given without a value.
  enum class Takes { nothing, one_word, words, any_words, keys, any_keys };
  /// `foreign` flags are fastchess and cutechess flags that we ignore or refuse. `file` flags are
  /// read only from event files, because each command declares its own version of them.
  enum class Group { players, games, session, foreign, file };

  std::string name;
  Group group;
  Takes takes;
  std::string placeholder;
  std::string help;
  std::function<void(RunSettings&, const Directive&)> apply;
  std::string bare_key{};  ///< The key of a word without "=".

  bool takes_keys() const { return takes == Takes::keys || takes == Takes::any_keys; }
  bool needs_value() const {
    return takes == Takes::one_word || takes == Takes::words || takes == Takes::keys;
  }
};

const std::vector<Flag>& run_flags();
std::vector<Flag> foreign_flags();

/// Applies the directives of one command line or event file. They override those of earlier calls.
/// Throws UsageError, naming the flag and its origin.
void apply_directives(RunSettings& settings, const std::vector<Directive>& directives);

}  // namespace tiaojia::arena
