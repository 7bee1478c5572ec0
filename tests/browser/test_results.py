import re
import sqlite3
import subprocess
import tempfile
import unittest
from pathlib import Path

from selenium.webdriver.common.keys import Keys

from harness import ARENA, Browser, Server, arena, player

HOSTILE = "<script>window.hacked = 1</script><img src=x>"
# White errs at ply 2, is let off, and errs again at ply 6.
LOST_GAME = """[Event "lost"]
[White "a"]
[Black "b"]
[Result "1-0"]
[Variant "waqi"]

c1b2 a3b3 b2a3 b3b2 a1b1 b2b3 b1b2 1-0
"""
CHESS_GAME = """[Event "chess"]
[White "a"]
[Black "b"]
[Result "0-1"]

1. f3 e5 2. g4 Qh4# 0-1
"""


class ResultsTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        cls.folder = Path(folder.name)
        cls.db = cls.folder / "results.db"
        common = ["-db", cls.db, "-variant", "wuhua", "-srand", 1, "-maxmoves", 30]
        arena("run", *common, "-event", "<b>e & f", "-rounds", 3, *player("<script>", "depth=3"),
              *player(HOSTILE, "depth=2"), *player("老王", "depth=1"))
        arena("run", *common, "-event", "test", "-sprt", "elo0=0", "elo1=200", "-each", "depth=2",
              *player("new"), *player("old", "option.Strategy=random"))
        for name, game in (("lost.pgn", LOST_GAME), ("chess.pgn", CHESS_GAME)):
            (cls.folder / name).write_text(game)
            arena("import", "-db", cls.db, cls.folder / name)
        cls.server = Server("-db", cls.db)
        cls.addClassCleanup(cls.server.stop)
        cls.page = Browser()
        cls.addClassCleanup(cls.page.driver.quit)

    def tearDown(self):
        self.assertEqual(self.page.errors(), [])

    def open_event(self, url, name):
        self.page.open(f"{url}#results", ".event-link")
        self.page.click(f'.event-link[data-key^="{name}"]')
        self.page.find(".games table")

    def check_names_stay_text(self, url):
        self.open_event(url, "<b>")
        self.assertEqual(self.page.text("h1"), "<b>e & f")
        self.assertCountEqual(self.page.read(".ratings tbody .name"), ["<script>", HOSTILE, "老王"])
        self.page.click(".games tbody a")
        self.page.find(".board")
        self.assertCountEqual(self.page.read(".seat b"), ["<script>", HOSTILE])
        self.assertEqual(self.page.all("body script, body img"), [])
        self.assertIsNone(self.page.driver.execute_script("return window.hacked"))

    def check_replay_and_filters(self, url):
        self.open_event(url, "<b>")
        self.assertEqual(len(self.page.all(".crosstable button")), 6)
        self.page.click("[name=next]")
        self.page.until(lambda: self.page.text(".pager .note") == "16–18 of 18")
        self.page.click(".crosstable button")
        self.page.until(lambda: self.page.text(".pager .note") == "1–6 of 6")
        number = int(self.page.text(".games tbody a"))
        self.page.click(".games tbody a")
        self.page.find(".board")
        database = sqlite3.connect(self.db)
        self.addCleanup(database.close)
        opening, moves = database.execute(
            "SELECT opening, moves FROM results WHERE event LIKE '<b>%' AND game = ?",
            [number]).fetchone()
        ranks = re.sub(r"\d", lambda run: "." * int(run.group()), opening.split()[0]).split("/")
        self.assertEqual(self.page.read(".board", "dataset.stones"), ["".join(reversed(ranks))])
        shown = ["".join(re.findall("[a-e][1-5]", text)) for text in self.page.read(".move")]
        self.assertEqual(shown, moves.split())
        self.assertEqual(len(self.page.all(".scores .curve[points*=' ']")), 2)

        self.page.click("[name=next]")
        to = "abcde".index(shown[0][2]) + 5 * (int(shown[0][3]) - 1)
        self.assertEqual(self.page.read(".board", "dataset.stones")[0][to], opening.split()[1])
        self.page.find("body").send_keys(Keys.END)
        self.assertRegex(self.page.text(".status"), "wins: |Draw: ")

    def test_names_stay_text(self):
        self.check_names_stay_text(self.server.url)

    def test_a_stored_game_is_found_and_replayed(self):
        self.check_replay_and_filters(self.server.url)

    def test_a_report_needs_no_server(self):
        report = self.folder / "报告 1.html"
        arena("report", "-db", self.db, "-o", report)
        self.check_names_stay_text(report.as_uri())
        self.check_replay_and_filters(report.as_uri())

    def test_the_losing_move_is_shown_and_can_be_played_again(self):
        self.open_event(self.server.url, "lost")
        self.page.click(".games tbody a")
        self.assertIn("White lost the game at ply 6, with b2–b3", self.page.text(".loss-note"))
        self.page.click("[name=losing-move]")
        self.assertEqual(self.page.read("[aria-current=step]"), ["6b2–b3??"])
        self.page.click("[name=previous]")
        self.page.click(".play-on")
        self.page.find("[data-turn=person]")
        self.assertEqual(len(self.page.all(".move")), 5)

    def test_the_first_player_of_a_foreign_game_is_not_called_black(self):
        self.open_event(self.server.url, "chess")
        self.assertEqual(self.page.read(".games th")[1], "Player 1")
        self.page.click(".games tbody a")
        self.assertEqual(self.page.text(".game-heading .note"), "a – b · standard · 0–1")

    def test_a_sequential_test_shows_its_path(self):
        self.open_event(self.server.url, "test")
        self.assertIn("H1 accepted", self.page.read(".tag"))
        heights = [float(point.split(",")[1])
                   for point in self.page.read(".curve.llr", "getAttribute('points')")[0].split()]
        bound = float(self.page.read("line.H1", "getAttribute('y1')")[0].rstrip("%"))
        self.assertGreater(heights[0], bound)
        self.assertLessEqual(heights[-1], bound)

    def test_results_fit_a_phone(self):
        self.page.resize(360, 640)
        self.addCleanup(self.page.resize, 1360, 800)
        for event in ("<b>", "test"):
            self.open_event(self.server.url, event)
            self.assertEqual(self.page.read("html", "scrollWidth"), [360])
            self.page.click(".games tbody a")
            self.page.find(".board")
            self.assertEqual(self.page.read("html", "scrollWidth"), [360])

    def test_a_refereed_game_is_listed_and_shown_without_a_board(self):
        race = ["cmd=/usr/bin/python3", f"arg={Path(__file__).parents[1]}/mock_engine/race.py"]
        subprocess.run([ARENA, "run", "-db", self.db, "-event", "race", "-referee", *race,
                        "-engine", "name=a", "-engine", "name=b", "-each", *race, "depth=1",
                        "-openings", "plies=0"], check=True, capture_output=True)
        self.open_event(self.server.url, "race")
        self.page.click(".games tbody a")
        self.assertIn("came first", self.page.text(".game-heading"))
        self.assertIn("1 (2) 1 (2)", self.page.text(".results .card"))

    def test_a_running_event_advances(self):
        run = subprocess.Popen(
            [ARENA, "run", "-db", self.db, "-event", "live", "-rounds", "100000", "-wait", "100",
             "-variant", "waqi", "-each", "depth=1", *player("one"), *player("two")],
            stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        self.addCleanup(run.wait)
        self.addCleanup(run.terminate)
        self.open_event(self.server.url, "live")
        self.assertEqual(self.page.read(".tag"), ["Running"])

        def newest():
            return int(self.page.text(".games tbody a"))

        before, count = newest(), self.page.text(".game-count")
        self.page.until(lambda: newest() > before)
        self.assertNotEqual(self.page.text(".game-count"), count)
        run.terminate()
        self.page.until(lambda: self.page.read(".tag") == ["Unfinished"])
