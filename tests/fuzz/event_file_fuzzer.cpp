#include "arena/base/errors.hpp"
#include "arena/base/text_file.hpp"
#include "arena/base/unicode.hpp"
#include "arena/model/flag_words.hpp"
#include "arena/settings/engine_words.hpp"
#include "arena/settings/event_file.hpp"
#include "arena/settings/flags.hpp"
#include "tests/fuzz/fuzzer.hpp"

void tiaojia::test::check_input(std::string_view text) {
  using namespace arena;
  RunSettings settings;
  std::vector<EngineSettings> players;
  try {
    apply_directives(settings, parse_event_file(normalized_text(valid_utf8(text)), "event.toml"));
    players = players_of(settings);
  } catch (const UsageError&) {
    return;
  }
  Words notes;
  for (const EngineSettings& player : players) {
    const EngineSettings again = read_engine({{"engine", engine_words(player)}}, notes);
    require(again.options == player.options && again.command_line() == player.command_line() &&
                again.search_limits_text() == player.search_limits_text(),
            "a command that we suggest has the same players");
  }
}
