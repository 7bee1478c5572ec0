// Replays the order of commands that GoGui 1.6 was seen to send.
#include <gmock/gmock.h>

#include "engine/rules/catalog.hpp"
#include "engine/rules/game.hpp"
#include "engine/rules/notation.hpp"
#include "engine/rules/variant_file.hpp"
#include "engine/support/text.hpp"
#include "tests/engine/clients/gtp_client.hpp"

namespace tiaojia::test {
namespace {

/// The copy of the engine that GoGui asks for the rules, held against the rules themselves.
class Ruler {
 public:
  Ruler(const Arguments& flags, const VariantPtr& variant) : engine_(flags), game_(variant) {
    for (const char* command : {"list_commands", "gogui-rules_game_id", "gogui-rules_board_size"}) {
      engine_.ask(command);
    }
    replay();
  }

  GtpClient& engine() { return engine_; }
  const Game& game() const { return game_; }
  std::string colour() { return engine_.ask("gogui-rules_side_to_move") == "black" ? "B" : "W"; }

  void click(const std::string& vertex, bool by_program) {
    ASSERT_THAT(split_blanks(engine_.ask("gogui-rules_legal_moves")), testing::Contains(vertex));
    const std::string play = "play " + colour() + " " + vertex;
    plays_.push_back(play);
    const Side mover = game_.position().side;
    const bool complete = follow(vertex);
    replay();
    // After a capture that earns another move, a repeat is that move's first click.
    const bool could_begin_a_move = complete && game_.position().side == mover;
    for (int repeat = 0; repeat < (by_program ? 2 : 1); ++repeat) {
      const std::string answer = engine_.answer(play);
      if (!could_begin_a_move) {
        EXPECT_EQ(answer, "? illegal move");
      }
      check_position();
    }
    replay();
    engine_.ask("gogui-rules_board_gfx");
    EXPECT_EQ(engine_.ask("gogui-rules_legal_moves").empty(), game_.over());
  }

 private:
  /// True if the click completes a move.
  bool follow(const std::string& vertex) {
    begun_ += vertex == "pass" ? "0000" : lower_case(vertex);
    for (const Move move : game_.legal_moves()) {
      if (to_text(game_.variant().board, move) != begun_) continue;
      game_.play(std::exchange(begun_, ""));
      return true;
    }
    return false;
  }

  void replay() {
    engine_.ask("clear_board");
    for (const std::string& play : plays_) engine_.send(play);
    for (const std::string& play : plays_) ASSERT_EQ(engine_.receive(), "= ") << play;
    check_position();
  }

  void check_position() {
    const Board& board = game_.variant().board;
    const int size = std::stoi(engine_.ask("gogui-rules_board_size"));
    std::vector<std::string> rows(size, std::string(size, '?'));
    for (const Point point : PointsOf(board.all())) {
      const bool black = contains(game_.position().pieces(Side::x), point);
      const bool white = contains(game_.position().pieces(Side::o), point);
      const Cell cell = board.cell(point);
      rows.at(size - 1 - cell.rank).at(cell.file) = black ? 'X' : white ? 'O' : '.';
    }
    EXPECT_EQ(lines_of(engine_.ask("gogui-rules_board")), rows);
    EXPECT_EQ(colour(), game_.position().side == Side::x ? "B" : "W");
  }

  GtpClient engine_;
  Game game_;
  std::vector<std::string> plays_;
  std::string begun_;
};

struct ClickedGame {
  const char* variant;
  const char* clicks;
  const char* result;
};

// Played in the real GoGui.
constexpr std::array<ClickedGame, 3> clicked_games{{
    {"xifu-tiaojing",
     "A1 B2 A3 A1 B2 A3 C3 B2 A3 C3 B2 A3 C1 B2 A1 C1 B2 A1 C1 B2 A1 C1 B2 A1 C3 B2 A3 C3 B2 A3 "
     "C3 B2 A3 C3 B2 A3",
     "Draw by repetition."},
    {"wumazi",
     "E1 C3 B5 B2 E5 E4 C1 F4 B2 C1 C3 E3 F4 F2 D5 D3 F2 F4 D1 D2 F4 G3 E3 F3 G3 F4 D3 E3 F4 G3 "
     "E3 F2 G3 F4 D2 E3 F4 G3 E3 F4",
     "White wins: Black has no move left."},
    {"heshang",
     "E1 C3 B5 B2 C1 F4 D5 D3 D1 C1 A5 A4 C1 D2 E5 E3 B1 E1 A1 D1 E1 E2 D1 E1 pass C3 E5 pass D3"
     " A3 pass A4 C4 pass B2 A1 pass C5 B5 pass C4 C2 pass E5 E4 pass E3 F3 E2 E3 E1 E2 F4 G3 E3"
     " F2 G3 F4 E2 E3 F4 G3 E3 F4",
     "White wins: Black has no move left."},
}};

TEST(GoGui, ReplaysRecordedGames) {
  for (const auto& [variant, clicks, result] : clicked_games) {
    SCOPED_TRACE(variant);
    Ruler ruler({"--variant", variant}, builtin_variant(variant));
    for (const std::string_view vertex : split_blanks(clicks)) {
      ASSERT_NO_FATAL_FAILURE(ruler.click(std::string(vertex), ruler.colour() == "W"));
    }
    EXPECT_TRUE(ruler.game().over());
    EXPECT_EQ(ruler.engine().ask("gogui-rules_final_result"), result);
  }
}

TEST(GoGui, PlaysEveryVariantAgainstTheEngine) {
  const TempDir folder;
  Random random(7);
  for (const std::string& name : builtin_names()) {
    SCOPED_TRACE(name);
    // Short games, since GoGui's replays make the commands grow with the square of the moves.
    const std::string file =
        folder.write("v.toml", "name='short'\nply_limit=20\nbase='" + name + "'");
    const Arguments flags = {"--variant-file", file, "--strategy", "greedy"};
    Ruler ruler(flags, load_variant_file(file));
    GtpClient player(flags);
    for (const char* command : {"name", "protocol_version", "version", "list_commands"}) {
      player.ask(command);
    }
    player.ask("boardsize " + player.ask("gogui-rules_board_size"));
    player.ask("clear_board");
    player.ask("komi 6.5");
    while (!ruler.game().over()) {
      const bool by_program = ruler.colour() == "W";
      const std::string offered = ruler.engine().ask("gogui-rules_legal_moves");
      const std::string vertex =
          by_program ? player.ask("genmove w") : std::string(random.pick(split_blanks(offered)));
      if (!by_program) player.ask("play B " + vertex);
      ASSERT_NO_FATAL_FAILURE(ruler.click(vertex, by_program));
    }
    EXPECT_EQ(player.ask("gogui-rules_board"), ruler.engine().ask("gogui-rules_board"));
    EXPECT_EQ(player.answer("genmove w"), "? the game is over");
  }
}

}  // namespace
}  // namespace tiaojia::test
