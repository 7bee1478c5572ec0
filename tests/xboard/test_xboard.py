"""Plays in the real XBoard by mouse."""

import re
import shlex
import shutil
from pathlib import Path

from desktop import XBoardTest
from games import ask, logged_engine, scripted

DOCS = Path(__file__).resolve().parents[2] / "docs"
# In wumazi a capture earns another turn. Here c1c3 converts b3. Then c3c5 carries the last two
# pieces, so one of them is spared.
START = "1o1o1--/6-/xo5/6-/2x1x-- x"
# Here the same two moves can be played by o, once x has moved.
START_FOR_BLACK = "2o1o--/6-/ox5/6-/1x2x-- x"


class AgainstABot(XBoardTest):
    def test_a_conversion_a_spared_piece_an_extra_turn_and_an_undo(self):
        moves = ["c1c3", "c3c5d5", "e1e2", "d5e5"]
        self.open(self.variant("wumazi", START), scripted(*moves))
        self.expect_board([])
        self.click("c1")
        self.wait_until(lambda: self.markers().get("c3"), "red")
        self.assertEqual(set(self.markers()), {
            move[2:4] for move in ask(self.game, [], "query moves").split() if move[:2] == "c1"})
        self.click("c3")
        self.expect_board(["c1c3"])
        self.play("c3c5b5")
        self.expect_board(["c1c3", "c3c5b5"])
        self.keys("ctrl+x")
        self.expect_board(["c1c3"])
        self.play("c3c5d5")
        self.expect_board(moves[:2])
        self.play("e1e2")
        self.expect_board(moves)

    def test_the_user_spares_a_piece_as_black(self):
        moves = ["e1d1", "c5c3", "c3c1b1", "e5e4", "b1a1"]
        self.open(self.variant("wumazi", START_FOR_BLACK), scripted(*moves))
        self.keys("ctrl+w")
        for count in (1, 2, 3):
            self.expect_board(moves[:count])
            self.play(moves[count])
        self.expect_board(moves)

    def test_a_saved_game_loads_and_goes_on(self):
        moves = ["c1c3", "c3c5b5", "e1e2", "b5a5", "e2e3", "a5a4"]
        variant = self.variant("wumazi", START)
        self.open(variant, scripted(*moves), "-saveGameFile", "game.pgn")
        self.keys("ctrl+w")
        self.expect_board(moves[:3])
        self.play(moves[3])
        self.expect_board(moves[:5])
        self.quit()

        self.open(variant, scripted(*moves), "-loadGameFile", "game.pgn")
        self.expect_board(moves[:5])
        self.keys("ctrl+b")
        self.expect_board(moves)

    def test_the_users_settings_and_files_are_left_as_they_were(self):
        settings = self.folder / ".xboardrc"
        settings.write_text("-testLegality true\n-flipView true\n-saveSettingsOnExit true\n")
        before = settings.read_text()
        self.open(["--variant", "和尚棋"], scripted("a1a2", "e5e4"), "-saveSettingsOnExit", "true")
        self.play("a1a2")
        self.expect_board(["a1a2", "e5e4"])
        self.quit()
        self.assertEqual(settings.read_text(), before)
        self.assertEqual(list(self.folder.glob("tiaojia-xboard*")), [])


class WithTheEngine(XBoardTest):
    def test_analysis_follows_a_capture_and_steps_back_over_it(self):
        self.open(self.variant("wumazi", START), [])
        self.keys("ctrl+a")
        self.move_aside("Engine output")
        self.wait_for_log(" c1c3 ")
        self.play("c1c3")
        self.expect_board(["c1c3"])
        self.wait_until(lambda: bool(re.search(r"<first : [\d ]+ c3c5[bd]5", self.log.read_text())))
        self.keys("alt+Home")
        self.expect_board([])
        self.play("e1e2")
        self.expect_board(["e1e2"])

    def test_two_engines_play_to_the_end_on_a_clock(self):
        self.open(["--variant", "wumazi"],
                  [*logged_engine(), "option.Seed=1",
                   "--engine", "option.Seed=1", "option.Strategy=random"],
                  "-timeControl", "10", "-inc", "1", "-searchDepth", "4",
                  "-animateMoving", "false", "-matchPause", "10")
        self.keys("ctrl+t")
        self.wait_for_log("result 1-0 {Black cannot move}")
        # The winner made the last move, so its log holds the whole game.
        heard, said = self.folder / "heard", self.folder / "said"
        self.wait_until(lambda: said.read_text().count("bestmove"), heard.read_text().count("\ngo"))
        moves = re.findall("moves (.*)", heard.read_text())[-1].split()
        moves.append(re.findall("bestmove (.*)", said.read_text())[-1])
        self.assertEqual(ask(self.game, moves, "query result"), "p1win")
        self.expect_board(moves)


class TheGuide(XBoardTest):
    def test_each_command_opens_a_game_in_which_the_opponent_replies(self):
        (self.folder / "mine.toml").write_text('name = "mine"\nbase = "wulu"\n')
        shutil.copy(DOCS / "examples/starter_bot.py", self.folder / "my_bot.py")
        commands = re.findall(r"^tiaojia-xboard (.*)", (DOCS / "guis.md").read_text(), re.MULTILINE)
        self.assertTrue(commands)
        for command in commands:
            ours, _, xboards = command.replace("mine.toml", f"'{self.folder}/mine.toml'").partition(
                " -- ")
            variant, flag, engine = ours.partition("--engine")
            self.open(shlex.split(variant), shlex.split(flag + engine), *shlex.split(xboards),
                      "-searchDepth", "2")
            self.expect_board([])
            self.play(ask(self.game, [], "query moves").split()[0])
            self.wait_for_log("<first : move ")
            self.quit()
