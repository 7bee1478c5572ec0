"""What must hold of the results wherever they are shown: by the server, or in a file."""

import re
import sqlite3
import unittest
from contextlib import closing

from case import printed, printed_last, sample_database
from harness import Page
from sample import HOSTILE


def number_in(text: str) -> float:
    return float(re.findall(r"[+-]?\d[\d.]*", text.replace("−", "-").replace(",", ""))[0])


class ResultChecks:
    def __init__(self, test: unittest.TestCase, page: Page, url: str) -> None:
        self.test, self.page, self.url = test, page, url

    def open_event(self, name: str) -> None:
        self.page.open(f"{self.url}#results", ".event-link")
        self.page.click(f'.event-link[data-key^="{name}"]')
        self.page.text(".games table")

    def names_stay_text(self) -> None:
        test, page = self.test, self.page
        self.open_event("<b>")
        test.assertEqual(page.text("h1"), "<b>e & f")
        test.assertCountEqual(page.read(".ratings tbody .name"), ["<script>", HOSTILE, "老王"])
        page.click(".games tbody a")
        page.text(".board")
        test.assertCountEqual(page.read(".seat b"), ["<script>", HOSTILE])
        page.click('.facts a[href*="hacked"]')
        page.expect("h1", f"<b>e & f / {HOSTILE}")
        test.assertEqual(page.read("body script, body img"), [])
        test.assertIsNone(page.script("return window.hacked"))

    def a_game_is_found_and_replayed(self) -> None:
        test, page = self.test, self.page
        self.open_event("<b>")
        test.assertEqual(len(page.read(".crosstable button")), 6)
        page.click("[name=next]")
        page.expect(".pager .note", "16–18 of 18")
        page.click(".crosstable button")
        page.expect(".pager .note", "1–6 of 6")
        number = int(page.text(".games tbody a"))
        page.click(".games tbody a")
        page.text(".board")
        with closing(sqlite3.connect(sample_database())) as sql:
            opening, moves = sql.execute(
                "SELECT opening, moves FROM results WHERE event LIKE '<b>%' AND game = ?",
                [number]).fetchone()
        ranks = re.sub(r"\d", lambda run: "." * int(run.group()), opening.split()[0]).split("/")
        test.assertEqual(page.read(".board", "dataset.stones"), ["".join(reversed(ranks))])
        shown = ["".join(re.findall("[a-e][1-5]", text)) for text in page.read(".move")]
        test.assertEqual(shown, moves.split())
        test.assertEqual(len(page.read(".scores .curve[points*=' ']")), 2)

        page.click("[name=next]")
        to = "abcde".index(shown[0][2]) + 5 * (int(shown[0][3]) - 1)
        test.assertEqual(page.read(".board", "dataset.stones")[0][to], opening.split()[1])
        page.click("[name=last]")
        test.assertRegex(page.text(".status"), "wins: |Draw: ")

    def strength_is_drawn_against_the_swept_value(self) -> None:
        test, page = self.test, self.page
        elo = {row["name"]: row["elo"] for row in printed("ratings", "-event", "sweep")["players"]}
        values = ["20", "80", "320", "1280"]
        ratings = [elo[f"deep@nodes={value}"] for value in values]
        page.open(f"{self.url}#results?event=sweep", ".sweep")
        test.assertEqual(page.read(".sweep .x-tick"), values)
        xs, ys = ([number_in(at) for at in page.read(".sweep circle", f"getAttribute('{axis}')")]
                  for axis in ("cx", "cy"))
        test.assertLess(ys[3], ys[0])
        for step in range(4):
            test.assertAlmostEqual((xs[step] - xs[0]) / (xs[3] - xs[0]), step / 3)
            test.assertAlmostEqual((ys[step] - ys[0]) / (ys[3] - ys[0]),
                                   (ratings[step] - ratings[0]) / (ratings[3] - ratings[0]))

    def the_rating_list_leads_to_a_players_statistics(self) -> None:
        test, page = self.test, self.page
        listed = printed("ratings")["players"]
        page.open(f"{self.url}#results", ".event-link")
        page.click(".tabs a")
        page.expect(".ratings .player", *(row["name"] for row in listed))
        page.click('.ratings a[href$="name=ana"]')
        page.text(".tiles[aria-busy=false]")
        stats, = printed("stats", "-player", "ana")["players"]
        rating = next(row for row in listed if row["name"] == "ana")
        expected = [(rating["elo"], 0.5), (100 * rating["score"], 0.05), (stats["games"], 0),
                    (1000 * stats["mean_seconds"], 5 * stats["mean_seconds"]),
                    (stats["mean_depth"], 0.05), (stats["mean_nodes"], 0.5)]
        for text, (figure, rounding) in zip(page.read(".tile .lead b"), expected, strict=True):
            test.assertAlmostEqual(number_in(text), figure, delta=rounding + 1e-9)
        games: dict[str, int] = {
            event: printed("stats", "-player", "ana", "-event", event)["players"][0]["games"]
            for event in ("class", "cup")}
        test.assertEqual(page.read(".by-event .player"),
                         sorted(games, key=lambda event: -games[event]))
        page.choose("event", "class")
        stats, = printed("stats", "-player", "ana", "-event", "class")["players"]
        page.until(lambda: f"Means of {stats['moves']} moves" in page.read(".tile .note"))

    def a_tuning_shows_its_paths(self) -> None:
        test, page = self.test, self.page
        page.open(f"{self.url}#results?event=tuning", ".paths")
        tuned = printed_last("tuning")
        test.assertEqual(page.text(".tuned").split(),
                         [f"option.{name}={value}" for name, value in tuned["params"].items()])
        points = page.read(".paths .curve", "getAttribute('points')")[0].split()
        for point, step in zip(points, tuned["path"], strict=True):
            skill = 20 * (1 - float(point.split(",")[1]) / 100)
            test.assertAlmostEqual(skill, step["params"]["Skill"])
        test.assertEqual(page.read(".ratings"), [])

    def an_exam_shows_its_scores_and_what_changed(self) -> None:
        test, page = self.test, self.page
        page.open(f"{self.url}#results?event=exam", ".answers")
        exam = printed_last("exam")
        ranked = sorted(exam["results"], key=lambda result: -float(result["score"]))
        test.assertEqual(page.read(".scores tbody .name"), [result["name"] for result in ranked])
        for text, result in zip(page.read(".scores b"), ranked, strict=True):
            test.assertAlmostEqual(number_in(text), 100 * result["score"], delta=0.051)
        test.assertCountEqual(
            page.read(".answers a", "title"),
            [answer["fen"] for answer in exam["results"][1]["answers"] if not answer["right"]])
        page.choose("changed", "gained <i>net")
        test.assertEqual(page.read(".answers a", "title"), exam["changes"][0]["gained"])
