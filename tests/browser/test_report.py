import unittest

from case import PageTest, sample_database, scratch_folder
from checks import ResultChecks
from firefox import Firefox
from harness import arena
from sample import import_crowd


class ReportTests:
    """For each browser, of a file on the disk."""

    @classmethod
    def setUpClass(cls):
        folder = scratch_folder() / cls.__name__
        folder.mkdir()
        cls.whole, cls.partial = folder / "报告 1.html", folder / "partial.html"
        arena("report", "-db", sample_database(), "-o", cls.whole)
        cls.names = import_crowd(folder / "crowd.db", "crowd", 12, 22)
        arena("report", "-db", folder / "crowd.db", "-o", cls.partial)

    @property
    def check(self):
        return ResultChecks(self, self.page, self.whole.as_uri())

    def test_names_stay_text(self):
        self.check.names_stay_text()

    def test_a_game_is_found_and_replayed(self):
        self.check.a_game_is_found_and_replayed()
        style = self.page.script("return getComputedStyle(document.querySelector('.side')).display")
        self.assertEqual(style, "grid")

    def test_sweeps_players_and_tunings_are_there(self):
        self.check.strength_is_drawn_against_the_swept_value()
        self.check.the_rating_list_leads_to_a_players_statistics()
        self.check.a_tuning_shows_its_paths()

    def test_an_exam_is_there(self):
        self.check.an_exam_shows_its_scores_and_what_changed()

    def test_totals_are_true_of_the_games_that_the_file_lacks(self):
        page = self.page
        page.open(self.partial.as_uri(), ".games table")
        # Of each player's 22 games against the next, 15 are won. The first 200 end within the tenth
        # pairing, so the file holds none of the eleventh player's against the twelfth.
        page.choose("player", self.names[9])
        page.expect(".pager .note", "44 games, of which this file holds 24; here are 1–15")
        page.choose("outcome", "loss")
        page.expect(".pager .note", "22 games, of which this file holds 15")
        page.click(f".crosstable [title^='{self.names[10]} – {self.names[11]}']")
        page.expect(".pager .note", "22 games, of which this file holds none")
        self.assertNotIn("No games", page.text(".games"))
        self.assertIn("only the first 200 of the event's 264 games", page.text(".partial"))
        page.click(f".ratings a[href*='{self.names[11]}']")
        page.until(lambda: "44" in page.read(".tile b"))


class ChromiumReportTest(ReportTests, PageTest):
    pass


class FirefoxReportTest(ReportTests, unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.page = Firefox()
        cls.addClassCleanup(cls.page.quit)
