#include <fmt/format.h>

#include "arena/base/errors.hpp"
#include "arena/settings/flags.hpp"

namespace tiaojia::arena {

std::vector<Flag> foreign_flags() {
  std::vector<Flag> flags;
  const auto ignore = [&](const Words& names, const std::string& reason) {
    for (const std::string& name : names) {
      flags.push_back({name, Flag::Group::foreign, Flag::Takes::any_keys, "", "",
                       [note = fmt::format("-{} is ignored: {}", name, reason)](
                           RunSettings& run, const Directive&) { run.notes.push_back(note); }});
    }
  };
  const auto refuse = [&](const Words& names, const std::string& reason) {
    for (const std::string& name : names) {
      flags.push_back({name, Flag::Group::foreign, Flag::Takes::any_keys, "", "",
                       [reason](RunSettings&, const Directive&) {
                         throw UsageError("is not supported: " + reason);
                       }});
    }
  };
  ignore({"tb", "tbpieces", "tbignore50", "tbadjudicate", "check-mate-pvs", "bookmode"},
         "it is for chess");
  ignore({"autosaveinterval"}, "every game is saved as it ends");
  ignore({"report", "scoreinterval", "outcomeinterval", "resultformat", "show-latency", "testEnv"},
         "the report's format is fixed");
  ignore({"site", "crc32", "epdout"}, "games are stored in the database; see the export command");
  ignore({"debug"}, "-log file=FILE keeps the engines' lines");
  ignore({"ping-ms"}, "engines are not pinged between moves");
  ignore({"strict"}, "a fault loses one game, and the event goes on");
  refuse({"quick"}, "name the players with -engine, and add -sprt");
  refuse({"compliance"}, "use the check command");
  return flags;
}

}  // namespace tiaojia::arena
