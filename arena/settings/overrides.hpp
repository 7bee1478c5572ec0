#pragma once

#include <map>

#include "arena/settings/flags.hpp"

// Warns the user when one value overrides another.
namespace tiaojia::arena {

/// Within one command line or event file the later of two values wins.
class RepeatedValues {
 public:
  void add(const Flag& flag, const Directive& given, Words& notes);

 private:
  std::map<std::string, std::string> seen_;
};

/// Adds a note when a player's own key overrides -each. own[i] belongs to players[i]. Throws
/// UsageError if no player uses the cmd= of -each. That command may be a sandbox wrapper, and the
/// players must not silently run without it.
void note_own_keys(const std::vector<Directive>& each, const std::vector<Directive>& own,
                   const std::vector<EngineSettings>& players, Words& notes);

}  // namespace tiaojia::arena
