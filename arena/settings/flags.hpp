#pragma once

#include <functional>
#include <string>
#include <vector>

#include "arena/settings/run_settings.hpp"
#include "arena/settings/values.hpp"

// The one table of `run`'s flags. The command line, event files and stored events all go through
// it, so that they cannot disagree.
namespace tiaojia::arena {

struct Flag {
  enum class Takes { nothing, one_word, words, any_words };
  /// `foreign` flags are those of fastchess and cutechess that we ignore or refuse.
  enum class Group { players, games, session, foreign };

  std::string name;
  Group group;
  Takes takes;
  std::string placeholder;
  std::string help;
  std::function<void(RunSettings&, const Words&)> apply;
};

const std::vector<Flag>& run_flags();
std::vector<Flag> foreign_flags();

/// One use of a flag.
struct Directive {
  std::string flag;
  Words words;
  std::string origin{};  ///< "event.toml:3", or empty on the command line.
};

/// Throws UsageError, naming the flag and its origin.
void apply_directives(RunSettings& settings, const std::vector<Directive>& directives);

/// Directives that give these settings again. Equal settings give equal directives.
std::vector<Directive> directives_of(const PlaySettings& play);
/// Only those that a resume takes over.
std::vector<Directive> directives_of(const SessionSettings& session);

}  // namespace tiaojia::arena
