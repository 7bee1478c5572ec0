#pragma once

#include <map>

#include "arena/settings/flags.hpp"

// Where one value takes the place of another, the user is told.
namespace tiaojia::arena {

/// Within one command line or event file the later of two values wins.
class RepeatedValues {
 public:
  void add(const Flag& flag, const Directive& given, Words& notes);

 private:
  std::map<std::string, std::string> seen_;
};

/// A player's own key wins over that of -each. `own` and `players` go together. Throws UsageError
/// if no player takes the cmd= of -each, which is how a sandbox is put around them.
void note_own_keys(const std::vector<Directive>& each, const std::vector<Directive>& own,
                   const std::vector<EngineSettings>& players, Words& notes);

}  // namespace tiaojia::arena
