import re
import unittest

from selenium.webdriver.common.keys import Keys

from harness import Browser, Server
from pictures import IMAGES, board_pictures


class PlayTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.server = Server("-db", "/nonexistent/results.db", "-each", "depth=4", "option.Hash=1")
        cls.addClassCleanup(cls.server.stop)
        cls.page = Browser()
        cls.addClassCleanup(cls.page.driver.quit)

    def tearDown(self):
        self.page.driver.execute_script("sessionStorage.clear(); localStorage.clear()")
        self.page.prefer(motion=False)
        self.assertEqual(self.page.errors(), [])

    def open(self, query):
        self.page.open(f"{self.server.url}#play?{query}", "[data-turn=person]")

    def settle(self):
        self.page.find("[data-turn=person], [data-turn=over]")

    def points(self, selector):
        return self.page.read(selector, "dataset.point")

    def stones(self):
        return self.page.read(".board", "dataset.stones")[0]

    def test_a_game_is_clicked_to_its_end(self):
        self.open("variant=wulu-tiaojia")
        while not self.page.all("[data-turn=over]"):
            self.page.pick(self.points(".movable")[0])
            self.page.pick(self.points(".target, .taking")[-1])
            self.settle()
        self.assertRegex(self.page.text(".status"), "^White wins: no (piece|move) left")
        self.assertGreater(self.stones().count("o"), 5)
        self.assertEqual(self.points(".movable"), [])

    def test_legal_moves_are_marked_and_a_conversion_is_animated(self):
        self.page.prefer(motion=True)
        self.open("variant=wulu&sides=xo&fen=o4/5/1o1o1/5/2x1x x")
        self.assertEqual(self.points(".movable"), ["c1", "e1"])
        self.page.pick("c1")
        self.assertEqual(self.points(".taking"), ["c3"])
        self.assertEqual(self.points(".target"), ["a1", "b1", "d1", "c2", "c4", "c5"])
        self.page.driver.execute_script("""
            window.moved = [];
            const animate = Element.prototype.animate;
            Element.prototype.animate = function (frames, options) {
              moved.push(frames.at(-1).transform);
              return animate.call(this, frames, options);
            };""")
        self.page.pick("c3")
        self.settle()
        moved = self.page.driver.execute_script("return moved")
        self.assertEqual(moved[0], "translate(200px, -200px)")
        self.assertEqual(len(moved), 5, "the slide, and two halves of a turn for each piece")
        self.assertEqual(self.stones(), "....x......xxx......o....")

    def test_the_mover_chooses_the_spared_piece(self):
        self.open("variant=wuzifei&sides=xo&fen=5/5/1o1o1/5/2x2 x")
        self.page.pick("c1", "c3")
        self.assertEqual(self.points(".sparable"), ["b3", "d3"])
        self.page.pick("d3")
        self.settle()
        self.assertEqual(self.stones()[10:15], ".xxo.")

    def test_a_blocked_lone_piece_passes(self):
        self.open("variant=wuzifei&sides=xo&fen=5/5/5/2o2/1oxo1 x")
        self.page.click("[name=pass]")
        self.settle()
        self.assertEqual(self.page.read(".move"), ["1pass"])

    def test_the_keyboard_plays_and_undo_takes_back_both_moves(self):
        self.open("variant=wulu")
        start = self.stones()
        self.page.driver.execute_script("document.querySelector('.point[tabindex=\"0\"]').focus()")
        for key in (Keys.RIGHT, Keys.ENTER, Keys.UP, Keys.SPACE):
            self.page.driver.switch_to.active_element.send_keys(key)
        self.settle()
        moves = self.page.read(".move")
        self.assertEqual((moves[0], len(moves)), ("1b1–b2", 2))
        self.page.driver.refresh()
        self.settle()
        self.assertEqual(self.page.read(".move"), moves)
        self.page.click("[name=undo]")
        self.settle()
        self.assertEqual(self.stones(), start)

    def test_the_engine_opens_for_white_and_gives_a_hint(self):
        self.open("variant=wuhua&sides=o")
        self.assertEqual(len(self.page.all(".move")), 1)
        self.page.click("[name=hint]")
        self.page.find(".arrow path")
        self.page.pick(*re.findall("[a-e][1-5]", self.page.text(".status")))
        self.page.until(lambda: len(self.page.all(".move")) >= 2)

    def test_moves_show_their_true_values(self):
        self.open("variant=xifu-tiaojing&fen=o-o/-1-/x-x x 4")
        self.assertEqual(self.page.read(".badge"), [])
        self.page.click("[name=values]")
        self.assertEqual(self.page.read(".badge"), ["=", "W1"])
        self.page.choose("strategy", "perfect")
        self.settle()
        self.page.pick("a1", "b2")
        self.settle()
        self.assertEqual(self.page.read(".values .note")[0][:30], "With perfect play it is a draw")

    def test_every_board_fits_a_phone_in_both_languages(self):
        self.page.resize(360, 640)
        self.addCleanup(self.page.resize, 1360, 800)
        self.open("sides=xo")
        self.page.click(".language")
        self.page.until(lambda: self.page.read("[name=undo]") == ["悔棋"])
        self.assertEqual(self.page.text(".rules h3"), "挑夹棋 tiaojiaqi")
        for name in self.page.read("[name=variant] option", "value"):
            self.page.choose("variant", name)
            self.settle()
            self.assertEqual(self.page.read("html", "scrollWidth"), [360], name)
            self.assertNotRegex(self.page.text(".rules .note").replace("pong-hau-ki", ""), "[a-z]")

    def test_a_bad_address_is_explained(self):
        self.page.open(f"{self.server.url}#play?variant=wulu&moves=a1a5", ".problem:not(:empty)")
        self.assertIn("a1a5", self.page.text(".problem"))
        self.assertEqual(len(self.page.errors()), 1)
        self.page.click("[name=new]")
        self.settle()
        self.assertEqual(self.stones().count("x"), 5)

    def test_the_manual_shows_the_boards_as_the_page_draws_them(self):
        manual = (IMAGES.parent / "variants.md").read_text(encoding="utf-8")
        for name, picture in board_pictures(self.page, self.server).items():
            self.assertIn(f"images/boards/{name}.svg", manual)
            self.assertEqual((IMAGES / "boards" / f"{name}.svg").read_text(encoding="utf-8"),
                             picture, "run tests/browser/pictures.py")
