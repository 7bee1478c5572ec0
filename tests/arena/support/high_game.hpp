#pragma once

#include <nlohmann/json.hpp>
#include <string>

#include "tests/arena/support/fixture.hpp"

namespace tiaojia::test {

/// A referee's game in which each side says a digit and the higher wins, so results are known.
class HighGame : public ArenaTest {
 protected:
  HighGame() {
    dir.write("rules.sh", "better=-gt\n");
    dir.write("high.sh", R"(. ./rules.sh
while read -r word what rest; do
  set -- $rest
  case $word$what in
    ugi) echo ugiok ;;
    isready) echo readyok ;;
    positionstartpos) a=$2 b=$3 ;;
    querymoves) echo response 1 2 3 4 5 6 7 8 9 ;;
    queryp1turn) [ "$a" ] && echo response false || echo response true ;;
    querygameover) [ "$b" ] && echo response true || echo response false ;;
    queryresult) [ -z "$b" ] && r=none || { [ $a = $b ] && r=draw; } ||
      { [ $a $better $b ] && r=p1win; } || r=p2win; echo response $r ;;
  esac
done
)");
  }

  /// A bot's script. `first` runs at its start, and `move` is a word of the shell.
  static std::string says(const std::string& move, const std::string& first = "") {
    return "#!/bin/sh\n" + first +
           "\nwhile read -r w _; do case $w in ugi) echo 'option name Data type string'; echo "
           "ugiok;; isready) echo readyok;; go) echo bestmove " +
           move + ";; esac; done\n";
  }
  /// " -engine ..." for such a bot in NAME.sh.
  std::string sayer(const std::string& name, const std::string& move,
                    const std::string& first = "") const {
    dir.write(name + ".sh", says(move, first));
    return " -engine cmd=sh arg=" + name + ".sh ";
  }

  /// One value of each element of a JSON list that the command prints.
  Rows column(const std::string& command, const char* list, const char* key = "name") const {
    Rows values;
    for (const auto all = nlohmann::json::parse(arena(command + " -json", 0).out);
         const auto& row : all[list])
      values.push_back(row[key].is_string() ? row[key].get<std::string>() : row[key].dump());
    return values;
  }
  Rows labels() const { return query("SELECT label FROM players ORDER BY label"); }

  const std::string rules =
      " -referee cmd=sh arg=high.sh name=high -openings plies=0 -each depth=1 ";
};

}  // namespace tiaojia::test
