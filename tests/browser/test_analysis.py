import sqlite3
from contextlib import closing

from selenium.webdriver.common.keys import Keys

from case import PageTest, sample_database, scratch_folder
from harness import arena
from sample import PONDERING_BOT, PYTHON, VIEWS

UNSORTED_BOT = """import sys
for line in sys.stdin:
    if line.startswith("go"):
        for place, score in enumerate(["cp 10", "mate -2", "cp 30", "mate 9"]):
            move = "{0}1{0}2".format("abcd"[place])
            print(f"info depth 17 multipv {place + 1} score {score} nodes 123456789 pv {move}")
        print("bestmove a1a2", flush=True)
    else:
        print({"ugi": "ugiok", "isready": "readyok"}.get(line.strip(), "info"), flush=True)
"""


class AnalysisTest(PageTest):
    def paste(self, text):
        self.page.script("const box = document.querySelector('[name=pasted]'); "
                         "box.value = arguments[0]; box.dispatchEvent(new Event('input'))", text)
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

    def test_a_move_tried_at_the_end_does_not_join_the_game(self):
        self.open("#analysis?variant=wulu&moves=a1a2+e5e4")
        self.move("b1", "b2")
        self.page.expect(".trial .move", "2b1–b2")
        self.page.click("[name=forget]")
        self.page.expect(".moves .move", "0a1–a2", "1e5–e4")

    def test_a_phone_shows_the_board_with_the_lines_or_the_moves(self):
        self.use_a_phone()
        self.open(*VIEWS["analysis"])
        for panel, part in (("moves", ".moves"), ("engine", ".engine-lines"),
                            ("position", "[name=variant]")):
            self.page.click(f"[name=panel-{panel}]")
            for selector in (".board", "[name=previous]", ".set-up", part):
                self.assertTrue(self.page.in_sight(selector), f"{selector} with {panel}")
        self.page.script("scrollTo(0, document.body.scrollHeight)")
        self.assertGreater(self.page.script("return scrollY"), 0)
        self.assertTrue(self.page.in_sight(".board"))

    def test_the_move_that_lost_is_shown_on_request(self):
        self.open(*VIEWS["lost-game"])
        self.assertIn("White lost the game at ply 5, with b2–b3", self.page.text(".loss-note"))
        self.page.click("[name=losing-move]")
        self.page.expect("[aria-current=step]", "5b2–b3??")

    def test_a_win_that_was_thrown_away_in_a_drawn_game_is_named(self):
        self.open("#analysis?variant=xifu-tiaojing&fen=o-o/-1-/x-x x 598&moves=a1b2+a3a1",
                  "[data-turn=over]")
        self.assertEqual(self.page.text(".loss-note span"), "Black threw away a win at ply 598, "
                         "with a1–b2. c1–b2 would have won.")

    def test_scores_are_kept_while_the_game_is_played_on(self):
        self.open("#analysis?variant=wuhua&moves=a1a2+e5e4")
        self.page.click("[name=review]")
        self.page.find("[name=review][hidden]")
        self.page.click(".play-on")
        self.page.find(".play[data-turn=person]")
        self.page.driver.back()
        self.page.find(".analysis")
        self.assertEqual(self.page.read(".review .curve", "points.length"), [3])

    def test_a_stored_game_keeps_its_adjudicated_result(self):
        self.open("#results?event=sweep&ending=adjudication", ".games tbody a")
        self.page.click(".games tbody a")
        self.page.click("[name=last]")
        ending = self.page.text(".status")
        self.page.click(".analyse")
        self.page.find(".analysis")
        self.assertIn("adjudication", ending)
        self.page.expect(".status", ending)

    def test_finished_lines_are_in_order_of_score_and_say_whose_scores_they_are(self):
        bot = scratch_folder() / "unsorted.py"
        bot.write_text(UNSORTED_BOT)
        self.serve("-db", sample_database(), "-variant", "wulu", "-engine", PYTHON, f"arg={bot}")
        self.open("#analysis", "[data-state=done]")
        self.page.expect(".engine-lines b", "wins in 9 plies", "+0.30", "+0.10", "loses in 2 plies")
        self.assertRegex(self.page.text(".effort"), "^Scores are for Black")
        self.assertEqual(self.page.read(".effort", "scrollHeight > e.clientHeight"), [False])

    def test_the_pages_own_list_of_moves_can_be_pasted(self):
        for _ in ("en", "zh"):
            self.open("#analysis?variant=wuzifei&fen=5/5/5/2o2/1oxo1 x&moves=0000+c2c3")
            listed = self.page.read(".moves", "innerText")[0]
            self.open("#analysis?variant=wuzifei")
            self.paste(f"FEN: 5/5/5/2o2/1oxo1 x 0\n{listed}")
            self.page.until(lambda: self.shared("moves").endswith("moves 0000 c2c3"))
            self.page.click(".language")

    def test_a_whole_file_of_games_gets_the_advice_to_paste_one(self):
        self.open("#analysis?variant=wulu")
        self.paste(3000 * '[Variant "wulu"]\n\n1. a1a2 *\n\n')
        self.assertIn("paste one game", self.page.text(".paste .problem:not(:empty)"))

    def test_the_pasted_text_outlasts_a_change_of_variant(self):
        self.open("#analysis?variant=wulu")
        self.paste("c1b2")
        self.page.find(".paste .problem:not(:empty)")
        self.excuse_failed_requests()
        self.page.choose("variant", "waqi")
        self.page.expect(".rules h3 small", "waqi")
        self.page.click("[name=open]")
        self.page.expect(".moves .move", "0c1–b2")

    def test_tried_lines_that_differ_only_at_their_ends_are_shown_whole(self):
        line = "0+a1a2+a5a4+b1b2+b5b4+c1c2+c5c4+d1d2+d5d4+"
        self.open(f"#analysis?variant=wulu&tried={line}e1e2,{line}e1e3")
        self.assertEqual([text[-4:] for text in self.page.read(".tried span")[1:]],
                         ["e1e2", "e1e3"])
        self.assertFalse(any(self.page.read(".tried span", "scrollWidth > e.clientWidth")))

    def test_a_position_that_is_set_up_has_the_whole_game_before_it(self):
        self.open("#setup?variant=wulu&fen=o4/5/5/5/xx3 x 600", ".editor")
        self.assertEqual(self.page.text(".fen"), "o4/5/5/5/xx3 x 0")

    def test_a_board_of_one_colour_is_explained_and_outlasts_language_and_variant(self):
        self.open("#setup?variant=wulu", ".editor")
        self.page.click("[name=clear]")
        self.page.pick("b2")
        self.page.expect(".editor .remark", "To analyse or play, give each side a piece.")
        self.page.click(".language")
        self.page.expect("[name=clear]", "清空")
        self.page.choose("variant", "wuzifei")
        self.page.expect(".rules h3 small", "wuzifei")
        self.assertEqual(self.page.text(".fen"), "5/5/5/1x3/5 x 0")

    def test_a_position_that_has_lost_its_true_values_says_why(self):
        rules = scratch_folder() / "few.toml"
        rules.write_text("name='few'\nbase='wulu'\nstart='o4/5/5/5/xx3 x'")
        self.serve("-db", sample_database(), "-variant-file", rules, "-each", "depth=1")
        reason = "There is no table for 10 pieces, so this position has no true value."
        self.open("#setup?variant=few&fen=ooooo/5/5/5/xxxxx x", ".editor")
        self.page.expect(".editor .remark", reason)
        self.page.click(".analyse")
        self.page.expect(".values-card .note", reason)
