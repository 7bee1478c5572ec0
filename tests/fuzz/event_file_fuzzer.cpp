#include "arena/base/errors.hpp"
#include "arena/base/text_file.hpp"
#include "arena/base/unicode.hpp"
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
    settings.engine_folders.clear();
    players = players_of(settings);
  } catch (const UsageError&) {
    return;
  }
  const auto stored_form = [](const PlaySettings& play) {
    std::vector<Words> flags;
    for (const Directive& directive : directives_of(play)) {
      flags.push_back(directive.words);
      flags.back().push_back(directive.flag);
    }
    return flags;
  };
  RunSettings resumed;
  apply_directives(resumed, directives_of(settings.play));
  require(stored_form(resumed.play) == stored_form(settings.play),
          "a resumed event has the same settings");
  for (const EngineSettings& player : players) {
    const EngineSettings again = read_engine({{"engine", words_of(player)}}, resumed.notes);
    require(again.options == player.options && again.command_line() == player.command_line() &&
                again.search_limits_text() == player.search_limits_text(),
            "a resumed event has the same players");
  }
}
