import re

from selenium.webdriver.common.action_chains import ActionChains
from selenium.webdriver.common.keys import Keys

from case import PageTest, sample_database, scratch_folder
from pictures import IMAGES, board_pictures
from sample import PONDERING_BOT, PYTHON

# Presses each arrow key on each point that it has reached, and gives those that it never does.
UNREACHED_POINTS = """
const reached = new Set([document.querySelector(".point[tabindex='0']")]);
for (const point of reached) {
  for (const key of ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"]) {
    point.dispatchEvent(new KeyboardEvent("keydown", { key }));
    reached.add(document.activeElement);
  }
}
return [...document.querySelectorAll(".point")].filter((point) => !reached.has(point))
  .map((point) => point.dataset.point);
"""


class PlayTest(PageTest):
    def test_skill_is_offered_only_for_the_strategy_that_heeds_it(self):
        self.open("#play?variant=waqi")
        self.page.find("[name=skill]")
        self.page.choose("strategy", "mcts")
        self.page.expect("[name=skill]")

    def play(self, query):
        self.open(f"#play?{query}")

    def focus_the_board(self):
        self.page.script("document.querySelector('.point[tabindex=\"0\"]').focus()")

    def test_a_game_is_clicked_to_its_end(self):
        self.play("variant=wulu-tiaojia")
        while not self.page.read("[data-turn=over]"):
            self.page.pick(self.points(".movable")[0])
            self.page.pick(self.points(".target, .taking")[-1])
            self.settle()
        self.assertRegex(self.page.text(".status"), "^White wins: no (piece|move) left. You lose.")
        self.assertGreater(self.stones().count("o"), 5)
        self.assertEqual(self.points(".movable"), [])

    def test_legal_moves_are_marked_and_a_conversion_is_animated(self):
        self.page.prefer(motion=True)
        self.addCleanup(self.page.prefer, motion=False)
        self.play("variant=wulu&sides=xo&fen=o4/5/1o1o1/5/2x1x x")
        self.assertEqual(self.points(".movable"), ["c1", "e1"])
        self.page.pick("c1")
        self.assertEqual(self.points(".taking"), ["c3"])
        self.assertEqual(self.points(".target"), ["a1", "b1", "d1", "c2", "c4", "c5"])
        self.page.script("""
            window.moved = [];
            const animate = Element.prototype.animate;
            Element.prototype.animate = function (frames, options) {
              moved.push(frames.at(-1).transform);
              return animate.call(this, frames, options);
            };""")
        self.page.pick("c3")
        self.settle()
        moved = self.page.script("return moved")
        self.assertEqual(moved[0], "translate(200px, -200px)")
        self.assertEqual(len(moved), 5, "the slide, and two halves of a turn for each piece")
        self.assertEqual(self.stones(), "....x......xxx......o....")

    def test_the_mover_chooses_the_spared_piece(self):
        self.play("variant=wuzifei&sides=xo&fen=5/5/1o1o1/5/2x2 x")
        self.page.pick("c1", "c3")
        self.assertEqual(self.points(".sparable"), ["b3", "d3"])
        self.page.pick("d3")
        self.settle()
        self.assertEqual(self.stones()[10:15], ".xxo.")

    def test_a_blocked_lone_piece_passes(self):
        self.play("variant=wuzifei&sides=xo&fen=5/5/5/2o2/1oxo1 x")
        self.page.click("[name=pass]")
        self.settle()
        self.assertEqual(self.page.read(".move"), ["0pass"])

    def test_the_keyboard_plays_and_undo_takes_back_both_moves(self):
        self.play("variant=wulu")
        start = self.stones()
        self.focus_the_board()
        self.page.press(Keys.RIGHT, Keys.ENTER, Keys.UP, Keys.SPACE)
        self.settle()
        moves = self.page.read(".move")
        self.assertEqual((moves[0], len(moves)), ("0b1–b2", 2))
        self.page.driver.refresh()
        self.settle()
        self.assertEqual(self.page.read(".move"), moves)
        self.page.click("[name=undo]")
        self.settle()
        self.assertEqual(self.stones(), start)

    def test_the_engine_opens_for_white_and_gives_a_hint(self):
        self.play("variant=wuhua&sides=o")
        self.assertEqual(len(self.page.read(".move")), 1)
        self.page.click("[name=hint]")
        self.page.find(".arrow path")
        self.page.pick(*re.findall("[a-e][1-5]", self.page.text(".status")))
        self.page.until(lambda: len(self.page.read(".move")) >= 2)

    def test_moves_show_their_true_values(self):
        self.play("variant=xifu-tiaojing&fen=o-o/-1-/x-x x 4")
        self.assertEqual(self.page.read(".badge"), [])
        self.page.click("[name=values]")
        self.assertEqual(self.page.read(".badge"), ["=", "W1"])
        self.page.choose("strategy", "perfect")
        self.settle()
        self.page.pick("a1", "b2")
        self.settle()
        self.assertEqual(self.page.read(".values .note")[0][:30], "With perfect play it is a draw")

    def test_every_board_fits_a_phone_and_every_point_is_reached_by_keys(self):
        self.use_a_phone(320)
        self.play("sides=xo")
        self.page.click(".language")
        self.page.expect("[name=undo]", "悔棋")
        self.assertEqual(self.page.text(".rules h3"), "挑夹棋 tiaojiaqi")
        for name in self.page.read("[name=variant] option", "value"):
            self.page.choose("variant", name)
            self.settle()
            self.assertEqual(self.page.read("html", "scrollWidth"), [320], name)
            self.assertNotRegex(self.page.text(".rules .note").replace("pong-hau-ki", ""), "[a-z]")
            self.assertEqual(self.page.script(UNREACHED_POINTS), [], name)
        rules, board = self.page.read(".rules, .board", "getBoundingClientRect().top")
        self.assertLess(rules, board)

    def test_the_keyboard_reaches_the_far_corner_of_the_well(self):
        self.play("variant=xifu-tiaojing&sides=xo&moves=a1b2")
        self.focus_the_board()
        self.page.press(Keys.UP, Keys.UP, Keys.RIGHT)
        self.assertEqual(self.points(".point:focus"), ["c3"])
        self.page.press(Keys.LEFT, Keys.ENTER, Keys.DOWN, Keys.DOWN, Keys.ENTER)
        self.page.expect(".move", "0a1–b2", "1a3–a1")

    def test_a_piece_is_dragged_and_returns_from_where_it_cannot_go(self):
        self.play("variant=wulu&sides=xo")
        self.page.drag("a1", "b3")
        self.assertEqual(self.page.read(".move"), [])
        self.page.drag("c1", "c3")
        self.page.expect(".move", "0c1–c3")

    def test_the_address_holds_the_game_whoever_is_to_move(self):
        self.play("variant=wulu&sides=xo")
        for move in (("a1", "a2"), ("e5", "e4"), ("b1", "b3")):
            self.move(*move)
            address, stones = self.page.driver.current_url, self.stones()
            self.page.script("sessionStorage.clear(); localStorage.clear()")
            self.page.load(address, "[data-turn=person]")
            self.assertEqual(self.stones(), stones)
        self.assertEqual(self.page.read(".move"), ["0a1–a2", "1e5–e4", "2b1–b3"])

    def test_back_returns_to_a_game_that_was_replaced(self):
        def pass_two_variants():
            self.page.script("document.querySelector('[name=variant]').focus()")
            self.page.press(Keys.DOWN, Keys.DOWN)

        def follow_a_link():
            self.page.visit(f"{self.server.url}#play?variant=waqi")

        self.play("variant=wulu&sides=xo&moves=a1a2+e5e4")
        for replace in (pass_two_variants, follow_a_link, lambda: self.page.click("[name=new]")):
            replace()
            self.page.expect(".move")
            self.settle()
            self.page.driver.back()
            self.page.expect(".move", "0a1–a2", "1e5–e4")
            self.assertEqual(self.page.read("[name=variant]", "value"), ["wulu"])

    def test_a_bad_link_gets_no_board_and_is_explained_in_the_language_of_the_page(self):
        for query, cause in (("variant=none", "none"), ("variant=wulu&moves=a1a5", "a1a5"),
                             ("variant=wulu&fen=junk", "junk")):
            self.open(f"#play?{query}", ".failed")
            self.assertIn(cause, self.page.text(".problem"))
            self.assertEqual(self.page.read(".board, [name=hint]"), [])
        self.page.click(".language")
        self.page.expect(".problem > div", "局面“junk”不是这个棋种的 FEN。")
        self.excuse_failed_requests()
        self.page.click("[name=new]")
        self.settle()
        self.assertEqual(self.page.read("[name=variant]", "value"), ["wulu"])

    def test_a_link_may_name_a_variant_in_chinese(self):
        self.play("variant=和尚棋")
        self.assertEqual(self.page.read("[name=variant]", "value"), ["heshang"])

    def test_the_winner_is_told_so(self):
        self.play("variant=xifu-tiaojing&fen=o-o/-1-/x-x x 4")
        self.move("c1", "b2")
        self.assertEqual(self.page.text(".status"), "Black wins: no move left. You win!")

    def test_all_moves_of_the_engines_turn_are_shown(self):
        self.play("variant=wumazi&sides=o&fen=o3o--/6-/1o1o3/6-/x1x1x-- x")
        moves = [move[1:] for move in self.page.read(".move")]
        self.assertGreater(len(moves), 1)
        self.assertEqual(self.page.text(".status"), f"Tiaojia: {', '.join(moves)}. Your move.")
        self.assertEqual(len(self.page.read(".trail > g")), len(moves))

    def test_a_hint_holds_the_draw_without_marking_time(self):
        # The first of the moves that draw leads back to an earlier position.
        for moves, hints in (("a1b1 a3a1 b1b2 a1b1 b2a1 b1b2 a1b1", "b2–a3|b2–b3|c3–b3"),
                             ("a1b1 a3a1 b1b2 a1b1 b2a1 b1b2 a1b1 b2a1", "c1–b2")):
            self.play(f"variant=waqi&sides=xo&moves={moves}")
            self.page.click("[name=hint]")
            self.page.find(".arrow path")
            self.assertRegex(self.page.text(".status"), f"^Try ({hints})")

    def test_undo_after_a_failed_move_takes_back_no_other(self):
        self.play("variant=wulu&moves=a1a2+e5e4")
        for route in ("position", "analysis"):
            self.block(route)
            self.page.pick("b1", "b2")
            self.page.find("[name=retry]")
            self.page.block()
            self.page.click("[name=undo]")
            self.settle()
            self.assertEqual(self.page.read(".move"), ["0a1–a2", "1e5–e4"])
        self.excuse_failed_requests()

    def test_a_finger_drags_a_piece_by_its_value_badge(self):
        self.use_a_phone()
        self.play("variant=madelinette&sides=xo")
        self.page.click("[name=values]")
        self.page.script("scrollTo(0, 20)")
        self.assertIn("a3", self.points(".point:has(.badge)"))
        self.page.drag_by_finger("a3", "b2")
        self.page.expect(".move", "0a3–b2")
        self.assertEqual(self.page.script("return scrollY"), 20)

    def test_escape_cancels_a_drag(self):
        self.play("variant=wulu&sides=xo")
        start, end = (self.page.find(f"[data-point={point}]") for point in ("c1", "c3"))
        ActionChains(self.page.driver, duration=0).click_and_hold(start).move_to_element(
            end).send_keys(Keys.ESCAPE).release().perform()
        self.assertEqual(self.points(".chosen"), [])
        self.move("a1", "a2")
        self.assertEqual(self.page.read(".move"), ["0a1–a2"])

    def test_choosing_the_other_colour_after_a_game_starts_a_rematch(self):
        self.play("variant=xifu-tiaojing&fen=o-o/-1-/x-x x 4")
        self.move("c1", "b2")
        self.page.click("[name=sides][value=o]")
        self.page.expect(".status", "Tiaojia: a1–b2. Your move.")
        self.page.click("[name=back]:not([hidden])")
        self.page.expect(".status", "Black wins: no move left. You win!")

    def test_the_keyboard_passes_over_a_colour_without_choosing_it(self):
        self.play("variant=wulu&moves=a1a2+e5e4")
        self.page.script("document.querySelector('[name=sides]').focus()")
        self.page.press(Keys.DOWN, Keys.TAB, Keys.TAB, Keys.ENTER)
        self.page.expect("[name=sides][aria-pressed=true]", "Both sides")
        self.settle()
        self.assertEqual(self.page.read(".move"), ["0a1–a2", "1e5–e4"])

    def test_an_error_and_its_button_are_in_sight(self):
        self.addCleanup(self.page.resize, 1360, 800)
        for size in ((1360, 800), (1024, 600), (360, 640)):
            self.page.resize(*size)
            self.play("variant=wulu")
            self.block("analysis")
            self.page.pick("b1", "b2")
            self.page.find("[name=retry]")
            self.assertTrue(self.page.in_sight(".stage .problem"), size)
        self.excuse_failed_requests()

    def test_the_address_holds_the_opponent(self):
        self.play("variant=wulu")
        self.page.script("document.querySelector('[name=skill]').focus()")
        self.page.press(Keys.HOME)
        self.page.until(lambda: "skill=0" in self.page.driver.current_url)
        self.page.script("sessionStorage.clear()")
        self.page.load(self.page.driver.current_url, "[data-turn=person]")
        self.assertEqual(self.page.read("[name=skill]", "value"), ["0"])

    def test_undo_stops_the_engines_search(self):
        bot, stopped = scratch_folder() / "slow.py", scratch_folder() / "undone"
        bot.write_text(PONDERING_BOT.replace('"go"):', '"go"):\n        open(sys.argv[2], "w")'))
        started = scratch_folder() / "started"
        self.serve("-db", sample_database(), "-variant", "wulu", "-engine", PYTHON, f"arg={bot}",
                   f"arg={stopped}", f"arg={started}", "st=600")
        self.play("variant=wulu")
        self.page.pick("b1", "b2")
        self.page.until(started.exists)
        self.page.click("[name=undo]")
        self.page.until(stopped.exists)

    def test_the_engines_remark_counts_from_the_position_on_the_board(self):
        self.serve("-db", sample_database(), "-each", "depth=12")
        self.play("variant=madelinette&fen=xoo/-o-/xx1 x 2&sides=o")
        self.page.click("[name=values]")
        self.assertIn("Black wins in 4 plies", self.page.text(".values .note"))
        self.assertIn("wins in 4 plies", "".join(self.page.read(".remark")))

    def test_the_rules_explain_a_ply_the_well_and_the_arc(self):
        self.play("variant=xifu-tiaojing")
        self.assertIn("A ply is one move by one side", self.page.text(".rules"))
        self.assertIn("is the well. It lies between c1 and c3", self.page.text(".rules"))
        self.play("variant=nawanglun")
        self.assertIn("The arc e1–g3–e5 is one line", self.page.text(".rules"))

    def test_the_focus_goes_to_the_board_after_a_pass(self):
        self.play("variant=wuzifei&sides=xo&fen=5/5/5/2o2/1oxo1 x")
        self.page.click("[name=pass]")
        self.settle()
        self.assertEqual(len(self.points(".point:focus")), 1)

    def test_the_focus_stays_in_the_view_after_going_back_to_a_game(self):
        self.play("variant=wulu&sides=xo&moves=a1a2")
        self.page.click("[name=new]")
        self.page.click("[name=back]:not([hidden])")
        self.page.expect(".move", "0a1–a2")
        self.assertEqual(len(self.page.read("main:focus-within")), 1)

    def test_the_manual_shows_the_boards_as_the_page_draws_them(self):
        manual = (IMAGES.parent / "variants.md").read_text(encoding="utf-8")
        for name, picture in board_pictures(self.page, self.server).items():
            self.assertIn(f"images/boards/{name}.svg", manual)
            self.assertEqual((IMAGES / "boards" / f"{name}.svg").read_text(encoding="utf-8"),
                             picture, "run tests/browser/pictures.py")
