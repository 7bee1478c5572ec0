import sqlite3
from contextlib import closing

from selenium.webdriver.common.keys import Keys

from case import PageTest, sample_database, scratch_folder
from harness import arena
from sample import PYTHON

# It has a line at once, and thinks on until it is stopped.
PONDERING_BOT = """import sys
for line in sys.stdin:
    if line.startswith("go"):
        print("info depth 7 score cp 125 nodes 900 pv a1a2 e5e4", flush=True)
    elif line == "stop\\n":
        open(sys.argv[1], "w").close()
        print("bestmove a1a2", flush=True)
    else:
        print({"ugi": "ugiok", "isready": "readyok"}.get(line.strip(), "info"), flush=True)
"""


class AnalysisTest(PageTest):
    def paste(self, text):
        self.page.script("document.querySelector('[name=pasted]').value = arguments[0]", text)
        self.page.click("[name=open]")

    def shared(self, name):
        return self.page.read(f".copy [name={name}]", "value")[0]

    def test_other_moves_are_tried_and_the_game_is_kept(self):
        self.open("#analysis?variant=wulu&moves=a1a2+e5e4+b1b2")
        self.page.press(Keys.LEFT, Keys.LEFT)
        self.settle()
        self.page.drag("a5", "a4")
        self.page.expect(".moves .move", "0a1–a2", "1a5–a4")
        self.settle()
        self.assertEqual(self.shared("fen"), "1oooo/o4/5/x4/1xxxx x 2")
        self.assertEqual(self.shared("moves"), "a1a2 a5a4")
        self.page.load(self.shared("link"), "[data-turn=person]")
        self.assertEqual(self.page.read(".trial .move"), ["1a5–a4"])
        self.page.click("[data-key=tried-0]")
        self.page.expect(".moves .move", "0a1–a2", "1e5–e4", "2b1–b2")

    def test_a_position_is_copied(self):
        self.open("#analysis?variant=waqi")
        self.page.driver.execute_cdp_cmd("Browser.grantPermissions", {
            "permissions": ["clipboardReadWrite", "clipboardSanitizedWrite"]})
        self.page.click("[name=copy-fen]")
        self.page.until(lambda: self.page.script("return navigator.clipboard.readText()")
                        == "o1o/-1-/x1x x 0")

    def test_the_engines_lines_stand_beside_the_true_values_and_can_be_played(self):
        self.open("#analysis?variant=xifu-tiaojing&fen=o-o/-1-/x-x x 4", "[data-state=done]")
        self.assertEqual(self.page.read(".engine-lines .value"), ["W1", "="])
        self.assertEqual(self.page.read(".move-values button"), ["W1c1–b2", "=a1–b2"])
        self.page.click("[data-key=line-0]")
        self.page.expect(".status", "Black: c1–b2. Black wins: no move left.")

    def test_lines_are_shown_while_the_engine_thinks_and_leaving_stops_it(self):
        bot, stopped = scratch_folder() / "ponder.py", scratch_folder() / "stopped"
        bot.write_text(PONDERING_BOT)
        self.serve("-db", sample_database(), "-variant", "wulu", "-engine", PYTHON, f"arg={bot}",
                   f"arg={stopped}", "st=600")
        self.open("#analysis", ".engine-lines li")
        self.assertEqual(self.page.read("[data-state=thinking] li"), ["+1.25a1–a2e5–e4"])
        self.assertIn("depth 7", self.page.text(".effort"))
        self.page.click("[name=think]")
        self.page.until(stopped.exists)

    def test_a_fen_or_moves_or_a_game_is_pasted(self):
        self.open("#analysis?variant=wulu")
        self.paste("1. a1-a2 e5–e4")
        self.page.expect(".moves .move", "0a1–a2", "1e5–e4")
        self.paste("o4/5/5/5/xx3 o 7")
        self.page.expect(".moves .move")
        self.assertEqual(self.stones(), "xx" + 18 * "." + "o....")
        self.paste("a1a5")
        self.assertIn("a1a5", self.page.text(".paste .problem:not(:empty)"))
        self.excuse_failed_requests()
        self.paste(arena("export", "-db", sample_database(), "-event", "lost"))
        self.page.expect(".move.decisive", "9b2–b3??")
        self.assertEqual(self.page.read(".seat b"), ["b", "a"])

    def test_no_pasted_move_is_dropped_or_joined_to_another_game(self):
        self.open("#analysis?variant=tiaojiaqi")
        self.paste("c1c4 b5b4 d1d2 e5c3.")
        self.page.expect(".moves .move", "0c1–c4", "1b5–b4", "2d1–d2", "3e5×c3")
        self.paste("1. c1c4 b5b4 1-0\n\n1. a1a2 a5a4 0-1")
        self.assertIn("several games", self.page.text(".paste .problem:not(:empty)"))
        self.excuse_failed_requests()
        self.open("#analysis?variant=wumaqi-remove")
        self.paste("x4--/6-/1x1x3/2o1o1-/5-- x 0 moves d3×d2 (c2)")
        self.page.expect(".moves .move", "0d3×d2 (c2)")
        self.paste(self.server.url + "#results?event=lost&game=1")
        self.page.find(".loss-note")

    def test_mistakes_are_marked_from_where_the_tables_begin(self):
        self.open("#analysis?variant=wumaqi-remove&fen=x4--/6-/1x1x3/2o1o1-/5--+x+0&moves=d3d2c2+"
                  "c2c5+d2b4+c5e5+a5a2+e5a1+b4c5+a1e1+c5f2+e1c1+b3c3+c1f4+a2a3")
        self.page.until(lambda: [move for move in self.page.read(".moves .move") if "?" in move]
                        == ["11c1–f4?", "12a2–a3?"])

    def test_the_move_that_ends_a_game_is_scored_too(self):
        self.open("#analysis?variant=tiaojiaqi&fen=o3o/5/5/xxx2/xxxxx+o+0&moves="
                  + "e5e4+a2a3+e4e5+a3a2+" * 2, "[data-turn=over]")
        self.page.click("[name=review]")
        self.page.find("[name=review][hidden]")
        self.assertEqual(self.page.read(".turns small")[0], "7")

    def test_a_position_is_set_up(self):
        self.open("#setup?variant=heshang", ".editor")
        self.page.click("[name=clear]")
        self.assertEqual(self.page.read(".analyse[href]"), [])
        self.page.pick("a1", "b2", "b2")
        self.page.drag("b2", "f3")
        self.page.choose("side", "o")
        self.page.click(".analyse")
        self.settle()
        self.assertEqual(self.shared("fen"), "5--/6-/5o1/6-/x4-- o 0")

    def test_a_stored_loss_is_studied_without_a_table(self):
        with closing(sqlite3.connect(sample_database())) as sql:
            number, plies, result = sql.execute(
                "SELECT game, plies, result FROM results WHERE event = 'sweep' AND "
                "reason IN ('captured', 'blocked') AND plies > 16 ORDER BY plies").fetchone()
        self.open(f"#results?event=sweep&game={number}", ".board")
        self.page.click("[name=last]")
        self.page.click(".analyse")
        self.settle()
        self.page.until(lambda: self.page.read(".moves", "scrollTop") != [0])
        self.assertEqual(len(self.page.read(".moves .move")), plies)
        self.page.click("[name=review]")
        self.page.find("[name=review][hidden]")
        self.assertEqual(self.page.read(".review .curve", "points.length"), [plies])
        self.page.find(f".turns .disc.{'o' if result == 'p1win' else 'x'}")
        worst = self.page.text(".turns small")
        self.page.click(".turns button")
        self.assertEqual(self.shared("fen").split()[-1], worst)

    def test_a_stored_game_keeps_its_own_rules(self):
        for link in (".analyse", ".play-on"):
            self.open("#results?event=own&game=1", ".board")
            self.page.click(link)
            self.settle()
            self.assertEqual(self.stones(), "x...o")
        self.move("a1", "b1")
        self.assertEqual(self.stones(), ".x.o.")
