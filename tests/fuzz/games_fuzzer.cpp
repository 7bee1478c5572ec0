// The readers of PGN, CSV and JSON lines, as `import` uses them.
#include <sstream>
#include <stdexcept>
#include <tuple>
#include <vector>

#include "arena/base/unicode.hpp"
#include "arena/formats/game_file.hpp"
#include "arena/formats/pgn_writer.hpp"
#include "tests/fuzz/fuzzer.hpp"

namespace tiaojia::test {
namespace {

std::vector<arena::PortableGame> usable_games(const std::string& text) {
  std::istringstream input(text);
  arena::LineReader lines(input, "games");
  std::vector<arena::PortableGame> games;
  arena::read_game_file(lines, [&](arena::ParsedGame& parsed, std::int64_t) {
    if (parsed.fault.empty()) games.push_back(parsed.game);
  });
  return games;
}

/// As the database would hold them.
auto essentials(const arena::PortableGame& game) {
  using arena::valid_utf8;
  const arena::GameRecord& record = game.record;
  return std::tuple(valid_utf8(game.p1.label), valid_utf8(game.p2.name), valid_utf8(record.opening),
                    valid_utf8(record.moves), record.number, record.pair, record.result,
                    record.reason);
}

}  // namespace

void check_input(std::string_view text) {
  std::vector<arena::PortableGame> games;
  try {
    games = usable_games(std::string(text));
  } catch (const std::runtime_error&) {
    return;
  }
  if (games.empty()) return;
  arena::PortableGame& game = games.back();
  game.event_uid = "uid";
  for (std::string* stored :
       {&game.p1.label, &game.p2.label, &game.p2.name, &game.record.opening}) {
    *stored = arena::valid_utf8(*stored);
  }
  for (const std::string& exported :
       {to_pgn(game), arena::games_csv_header() + to_csv_row(game), to_json_line(game)}) {
    const auto again = usable_games(exported);
    require(again.size() == 1 && essentials(again[0]) == essentials(game),
            "an imported game survives export in every format");
  }
}

}  // namespace tiaojia::test
