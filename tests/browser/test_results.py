import subprocess

from case import PageTest, printed, printed_last, scratch_folder
from checks import ResultChecks, number_in
from harness import ARENA, ENGINE, arena, player
from sample import VIEWS, import_crowd


def points_text(points):
    return "½" if points == 0.5 else f"{points:g}".replace(".5", "½")


class ResultsTest(PageTest):
    def setUp(self):
        super().setUp()
        self.check = ResultChecks(self, self.page, self.server.url)

    def test_names_stay_text(self):
        self.check.names_stay_text()

    def test_a_stored_game_is_found_and_replayed(self):
        self.check.a_game_is_found_and_replayed()

    def test_strength_is_drawn_against_the_swept_value(self):
        self.check.strength_is_drawn_against_the_swept_value()

    def test_the_rating_list_leads_to_a_players_statistics(self):
        self.check.the_rating_list_leads_to_a_players_statistics()

    def test_a_tuning_shows_its_paths(self):
        self.check.a_tuning_shows_its_paths()
        self.open("#player?name=tuned@tuning", ".own-games")
        self.assertIn("60 games against itself", self.page.text(".own-games"))

    def test_an_exam_shows_its_scores_and_what_changed(self):
        self.check.an_exam_shows_its_scores_and_what_changed()

    def test_a_wrong_answer_of_each_task_opens_in_the_analysis(self):
        for event in ("exam", "wins", "exploits"):
            self.open(f"#results?event={event}", ".answers a")
            fen = self.page.read(".answers a", "title")[0]
            move = self.page.read(".answers b")[0].split()[0]
            self.page.click(".answers a")
            self.page.until(lambda fen=fen: self.page.read("input[name=fen]", "value") == [fen])
            self.assertTrue(self.page.read("input[name=moves]", "value")[0].endswith(move))

    def test_the_losing_move_has_the_audits_ply_and_can_be_played_again(self):
        ply = printed("audit", "-event", "lost")["games"][0]["deciding"]["ply"]
        self.open("#results?event=lost&game=1", ".loss-note")
        self.assertIn(f"White lost the game at ply {ply}, with b2–b3", self.page.text(".loss-note"))
        widths = self.page.read(".chart .truth", "getAttribute('width')")
        self.assertEqual([round(number_in(width)) for width in widths], [14, 14])
        self.page.click("[name=losing-move]")
        self.assertEqual(self.page.read("[aria-current=step]"), [f"{ply}b2–b3??"])
        self.page.click("[name=previous]")
        self.page.click(".play-on")
        self.settle()
        self.assertEqual(len(self.page.read(".move")), 5)

    def test_the_first_player_of_a_foreign_game_is_not_called_black(self):
        self.open("#results?event=chess", ".games table")
        self.assertEqual(self.page.read(".games th")[1], "Player 1")
        self.page.click(".games tbody a")
        self.assertEqual(self.page.text(".facts"), "a – b · standard · 0–1")

    def test_a_refereed_game_is_listed_and_shown_without_a_board(self):
        self.open("#results?event=race", ".games table")
        self.page.click(".games tbody a")
        self.assertIn("came first", self.page.text(".game-heading"))
        self.assertIn("1 (2) 1 (2)", self.page.text(".move-text"))
        self.assertEqual(self.page.read(".board, .analyse"), [])
        self.assertEqual(self.page.read(".starter"), ["hare moves first."])

    def test_the_list_of_one_variant_counts_its_own_games(self):
        self.open("#ratings?variant=waqi", ".results")
        games = printed("ratings", "-variant", "waqi")["games"]
        self.assertIn(f"by {games} games", self.page.text(".results .note"))

    def test_a_sequential_test_shows_its_path_and_the_difference(self):
        self.open("#results?event=test", ".llr")
        self.assertIn("H1 accepted", self.page.read(".tag"))
        heights = [float(point.split(",")[1])
                   for point in self.page.read(".curve.llr", "getAttribute('points')")[0].split()]
        bound = number_in(self.page.read("line.H1", "getAttribute('y1')")[0])
        self.assertGreater(heights[0], bound)
        self.assertLessEqual(heights[-1], bound)
        elo = printed_last("test")["match"]["elo"]
        self.assertAlmostEqual(number_in(self.page.text(".lead b")), elo, delta=0.06)
        self.page.click('.ratings a[href*="name=old"]')
        self.assertAlmostEqual(number_in(self.page.text(".tile b")), -elo, delta=0.51)

    def test_a_swiss_shows_its_standings_and_rounds(self):
        rows = printed("standings", "-event", "class")["standings"]
        self.open("#results?event=class", ".points")
        self.assertEqual(self.page.read(".points .player"), [row["name"] for row in rows])
        self.assertEqual(self.page.read(".points .total"),
                         [points_text(row["points"]) for row in rows])
        self.assertEqual(self.page.read("td.round").count("bye"), 3)
        opponent = rows[int(self.page.text(".round button small")[1:]) - 1]["name"]
        self.page.click(".round button")
        self.page.expect(".pager .note", "1–2 of 2")
        self.assertEqual(set(self.page.read(".games .name")), {rows[0]["name"], opponent})

    def test_a_knockout_shows_its_bracket(self):
        first, second, *_ = printed("standings", "-event", "cup")["standings"]
        self.open("#results?event=cup", ".bracket")
        self.assertEqual(self.page.read(".bracket ol", "children.length"), [4, 2, 1])
        self.assertEqual(self.page.read(".absent"), ["bye", "bye"])
        self.assertEqual(self.page.text(".champion"), f"{first['name']} wins.")
        self.assertCountEqual(self.page.read(".stage-of:last-child .tie span span"),
                              [first["name"], second["name"]])

    def test_the_next_game_is_the_next_that_the_filter_allows(self):
        self.open("#results?event=sweep", ".games table")
        self.page.choose("ending", "captured")
        self.page.until(lambda: set(self.page.read(".games td.extra")) == {"no piece left"})
        numbers = self.page.read(".games tbody a")
        self.page.click(".games tbody a")
        for number in numbers[1:3]:
            self.page.click("[rel=next]")
            self.page.expect("h1", f"sweep / Game {number}")
        self.page.click("h1 a")
        self.page.expect(".games tbody a", *numbers)

    def test_a_failed_request_leaves_no_old_list(self):
        self.open("#results?event=test", ".games table")
        self.block("games")
        self.page.choose("player", "old")
        self.assertIn("does not answer", self.page.text(".games .problem:not(:empty)"))
        self.assertEqual(self.page.read(".games table"), [])
        self.page.block()
        self.page.find(".games table")
        self.assertEqual(self.page.read(".problem:not(:empty)"), [])
        self.excuse_failed_requests()

    def test_a_forfeit_shows_on_a_phone_and_its_traceback_has_lines(self):
        self.use_a_phone()
        self.open("#results?event=crash", ".games table")
        self.assertEqual(self.page.read(".games .name:not(.winner)", "innerText"),
                         2 * ["shaky\ncrash"])
        self.page.click(".games tbody a")
        lines = self.page.text(".output pre").splitlines()
        self.assertEqual((lines[0], lines[-1]),
                         ("Traceback (most recent call last):", "ValueError: no move"))

    def test_a_crowd_keeps_its_names_and_is_told_when_it_has_no_crosstable(self):
        database = scratch_folder() / "crowds.db"
        names = import_crowd(database, "some", 45, 1)
        self.serve("-db", database, "-variant", "waqi")
        self.open("#results?event=some", ".crosstable")
        self.assertCountEqual(self.page.read(".crosstable tbody th span"), names)
        self.assertFalse(any(self.page.read(".crosstable th *", "scrollWidth > e.clientWidth")))
        import_crowd(database.with_name("many.db"), "many", 101, 1)
        self.serve("-db", database.with_name("many.db"), "-variant", "waqi")
        self.open("#results?event=many", ".games table")
        self.assertIn("101 players are too many for a crosstable", self.page.text("main"))

    def test_every_view_fits_a_phone_in_both_languages(self):
        self.use_a_phone(320)
        self.open("#results", ".event-link")
        for language in ("en", "zh-Hans"):
            for view, (address, whole) in VIEWS.items():
                self.open(address, whole)
                self.assertEqual(self.page.read("html", "lang"), [language])
                self.assertEqual(self.page.read("html", "scrollWidth"), [320], view)
                self.assertNotRegex(self.page.text("main"), r"undefined|NaN|null|\[object", view)
            self.page.click(".language")
        self.excuse_failed_requests()

    def test_a_running_event_advances_under_a_list_that_stands_still(self):
        database, report = scratch_folder() / "live.db", scratch_folder() / "live.html"
        self.serve("-db", database, "-variant", "waqi")
        self.open("#results", ".events pre")
        run = subprocess.Popen(
            [ARENA, "run", "-db", database, "-event", "live", "-rounds", "100000", "-wait", "100",
             "-variant", "waqi", "-each", "depth=1", *player("one"), *player("two")],
            stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        self.addCleanup(run.wait)
        self.addCleanup(run.terminate)
        self.page.click(".event-link:has(.running)")
        self.page.find(".games table")
        rows, count = self.page.read(".games tbody a"), self.page.text(".game-count")
        self.page.find("[name=newer]:not([hidden])")
        self.assertNotEqual(self.page.text(".game-count"), count)
        self.assertEqual(self.page.read(".games tbody a"), rows)
        self.page.click("[name=newer]")
        self.page.until(lambda: int(self.page.text(".games tbody a")) > int(rows[0]))

        # A slow click, on what each update would replace.
        self.page.click_slowly(".ratings a[href*=one]", seconds=2)
        self.page.expect("h1", "live / one")

        arena("report", "-db", database, "-o", report)
        self.page.driver.back()
        self.page.expect(".tag", "Running")
        run.terminate()
        self.page.expect(".tag", "Unfinished")
        self.page.open(report.as_uri(), ".tag")
        self.assertEqual(self.page.read(".tag"), ["Unfinished"])
        self.assertIn("as they stood on", self.page.text("footer"))

    def test_links_to_games_and_back_from_a_replay_land_at_the_list(self):
        self.open("#results?event=class&player=ana", ".games table")
        self.page.until(lambda: self.page.in_sight(".games .filters"))
        for leave in (self.page.driver.back, lambda: self.page.click("h1 a")):
            self.open("#results?event=class", ".games table")
            self.assertFalse(self.page.in_sight(".games .filters"))
            self.page.click(".games tbody a")
            self.page.find(".board")
            leave()
            self.page.find(".games table")
            self.page.until(lambda: self.page.in_sight(".games .filters"))

    def test_each_group_that_met_no_other_is_ranked_by_itself(self):
        self.open("#ratings", ".ratings")
        firsts = self.page.read(".new-group .rank")
        self.assertEqual(firsts, (printed("ratings")["groups"] - 1) * ["1"])

    def test_standings_give_each_players_games(self):
        self.open("#results?event=class", ".points")
        rows = printed("standings", "-event", "class")["standings"]
        self.assertEqual(self.page.read(".points .played"), [str(row["games"]) for row in rows])

    def test_a_forfeit_names_the_side_at_fault(self):
        self.open("#results?event=crash&game=1", ".output")
        self.assertRegex(self.page.text(".facts"),
                         "Black wins: White crashed|White wins: Black crashed")

    def test_names_stay_in_sight_while_the_standings_scroll_on_a_phone(self):
        self.use_a_phone()
        self.open("#results?event=class", ".points")
        self.page.script("document.querySelector('.contest .scroller').scrollLeft = 1000")
        self.assertNotEqual(self.page.read(".contest .scroller", "scrollLeft"), [0])
        self.assertTrue(self.page.in_sight(".points tbody .name"))

    def test_a_phone_shows_the_score_of_the_final(self):
        self.use_a_phone()
        self.open("#results?event=cup", ".bracket")
        self.assertTrue(self.page.in_sight(".stage-of:last-child .tie b"))

    def test_a_players_page_follows_new_games(self):
        database = scratch_folder() / "growing.db"
        name = import_crowd(database, "first", 3, 1)[0]
        self.serve("-db", database, "-variant", "waqi")
        self.open(f"#player?name={name}", ".by-event")
        import_crowd(database, "second", 3, 2)
        self.page.expect(".by-event .player", "second", "first")

    def test_two_versions_of_an_engine_have_a_curve_each(self):
        database, program = scratch_folder() / "versions.db", scratch_folder() / "changing"
        for event in ("before", "after"):
            program.write_text(f"#!/bin/sh\n# {event}\nexec {ENGINE}\n")
            program.chmod(0o755)
            arena("run", "-db", database, "-event", event, "-variant", "waqi", "-rounds", 1,
                  "-engine", f"cmd={program}", "name=bot", "sweep=nodes:1,2,4",
                  *player("anchor", "depth=1"))
        self.serve("-db", database, "-variant", "waqi")
        self.open("#ratings", ".sweep")
        self.assertEqual(self.page.read(".sweep .curve", "points.length"), [3, 3])
        self.assertEqual(self.page.read(".sweep .legend span:has(i)"), ["bot", "bot (2)"])

    def test_a_sweep_of_clocks_has_a_curve_in_order_of_time(self):
        database = scratch_folder() / "clocks.db"
        arena("run", "-db", database, "-event", "clocks", "-variant", "waqi", "-rounds", 1,
              *player("bot", "depth=1", "sweep=tc:1:00,10+0.1,30"))
        self.serve("-db", database, "-variant", "waqi")
        self.open("#results?event=clocks", ".sweep")
        self.assertEqual(self.page.read(".sweep .x-tick"), ["10+0.1", "30", "1:00"])
        self.assertEqual(self.page.read(".sweep .curve", "points.length"), [3])

    def play_a_drawn_cup(self, name):
        """Four players that always draw, so the higher seed goes on after the play-offs."""
        database = scratch_folder() / f"{name}.db"
        arena("run", "-db", database, "-event", "cup", "-tournament", "knockout", "-variant",
              "waqi", "-maxmoves", 2, "-openings", "plies=0", "-each", "depth=2",
              *(word for pupil in "abcd" for word in player(pupil)))
        self.serve("-db", database, "-variant", "waqi")
        return database

    def test_a_replaced_champion_has_a_semi_final(self):
        database = self.play_a_drawn_cup("replaced")
        arena("replace", "-db", database, "-event", "cup", "-player", "a", "-engine", "depth=3")
        self.open("#results?event=cup", ".bracket")
        self.assertEqual(self.page.text(".champion"), "a#2 wins.")
        self.assertEqual(self.page.read(".stage-of:first-child .through > span"), ["a#2", "b"])
        self.assertIn("played before a#2 took over", self.page.read(".tie small"))

    def test_a_walkover_has_no_play_offs(self):
        database = self.play_a_drawn_cup("walkover")
        arena("withdraw", "-db", database, "-event", "cup", "-player", "a")
        self.open("#results?event=cup", ".bracket")
        self.assertEqual(self.page.text(".champion"), "b wins.")
        self.assertEqual(self.page.read(".tie:has(.absent)"), ["withdrawnd", "withdrawnb"])

    def test_a_withdrawn_players_page_says_so(self):
        database = self.play_a_drawn_cup("withdrawn")
        arena("withdraw", "-db", database, "-event", "cup", "-player", "d")
        self.open("#player?name=d", ".player-view")
        self.assertEqual(self.page.text(".notes"),
                         "This player has withdrawn from cup. Its games there do not count.")
