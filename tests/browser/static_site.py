"""The tests of build/site. They need emscripten, so scripts/test-site runs them apart."""

import gzip
import json
import re
import subprocess
import unittest
from pathlib import Path
from urllib.parse import quote

from firefox import Firefox
from harness import ENGINE, Browser, Page
from site_host import SITE, FileHost, WebEngine, native_lines

OWN_VARIANT = 'name = "line"\ntitle = "一字棋"\nlines = ["a1 b1 c1 d1"]\nstart = "x2o x"\n' \
    'move = "step"\ncaptures = []\n'


def without_times(lines: list[str]) -> list[str]:
    return [re.sub(r" (time|nps) \d+", "", line) for line in lines]


class SiteTest(unittest.TestCase):
    page: Page

    def setUp(self) -> None:
        # A new origin, so nothing is left in the browser's cache or storage.
        self.host = FileHost()
        self.addCleanup(self.host.stop)
        self.addCleanup(self.page.visit, "about:blank")

    def open(self, address: str, awaited: str = "[data-turn=person]") -> None:
        self.page.open(self.host.url + address, awaited)

    def networks(self) -> set[str]:
        return {path.name for path in self.host.asked if path.suffix == ".tjn"}


class InEachBrowser(SiteTest):
    def test_a_whole_game_is_played(self) -> None:
        page = self.page
        self.open("#play?variant=wulu-tiaojia&movetime=100")
        while not page.read("[data-turn=over]"):
            page.pick(page.read(".movable", "dataset.point")[0])
            page.pick(page.read(".target, .taking", "dataset.point")[-1])
            page.text("[data-turn=person], [data-turn=over]")
        self.assertRegex(page.text(".status"), "^White wins: no (piece|move) left. You lose.")
        self.assertEqual(self.networks(), {"wulu-tiaojia.tjn"})

    def test_an_analysis_shows_three_lines_and_one_is_played(self) -> None:
        self.open("#analysis?variant=tiaojiaqi&moves=c1c4+b5b4", "[data-state=done]")
        moves = self.page.read(".engine-lines .line > :first-child")
        self.assertEqual(len(set(moves)), 3)
        self.page.click("[data-key=line-1]")
        self.page.expect(".trial .move", f"2{moves[1]}")

    def test_the_page_answers_while_the_engine_thinks(self) -> None:
        self.open("#analysis?variant=heshang", ".engine-lines li")
        self.page.choose("movetime", "30000")
        self.page.text("[data-state=thinking] li")
        self.page.pick("a1", "a2")
        self.page.expect(".moves .move", "0a1–a2")
        self.page.until(lambda: "for White" in self.page.text(".effort"))
        self.assertEqual(self.page.read(".engine", "dataset.state"), ["thinking"])

    def test_a_fixed_depth_gives_the_native_engines_moves_scores_and_nodes(self) -> None:
        engine = WebEngine(self.page, self.host)
        listed = subprocess.run([ENGINE, "variants", "--json"], capture_output=True, check=True)
        for variant in json.loads(listed.stdout):
            commands = f"setoption name Variant value {variant['name']}\nuginewgame\ngo depth 7"
            self.assertEqual(without_times(engine.ask(commands, "bestmove")),
                             without_times(native_lines(commands)), variant["name"])

    def test_an_endless_search_answers_isready_and_ends_at_stop(self) -> None:
        engine = WebEngine(self.page, self.host)
        engine.ask("go infinite", "info depth 5")
        self.assertNotIn("bestmove", "".join(engine.ask("isready", "readyok")))
        self.assertRegex(engine.ask("stop", "bestmove")[-1], "^bestmove [a-e]1[a-e][2-4]$")


class ChromiumSiteTest(InEachBrowser):
    page: Browser

    @classmethod
    def setUpClass(cls) -> None:
        cls.page = Browser()
        cls.addClassCleanup(cls.page.driver.quit)

    def choose_file(self, text: str) -> None:
        (self.host.root / "own.toml").write_text(text, encoding="utf-8")
        self.page.find("[name=variant-file]").send_keys(str(self.host.root / "own.toml"))

    def test_the_first_move_needs_no_network_and_little_download(self) -> None:
        def compressed(paths: list[Path]) -> int:
            return sum(len(gzip.compress(path.read_bytes(), 6)) for path in set(paths))

        self.open("#play?sides=xo")
        self.page.pick("a1", "a2")
        self.page.expect(".move", "0a1–a2")
        self.assertEqual(self.networks(), set())
        # With the network for the engine's reply.
        network = compressed([SITE / "engine/networks/tiaojiaqi.tjn"])
        size = compressed(self.host.asked)
        print(f"{size} bytes, and {network} for the network ... ", end="")
        self.assertLess(size + network, 1_500_000)

    def test_the_site_has_no_results_and_speaks_chinese(self) -> None:
        self.open("#results")
        self.page.click(".language")
        self.page.expect("header nav a", "对弈", "分析", "全图")

    def test_a_small_game_has_true_values_perfect_play_and_a_map(self) -> None:
        self.open("#play?variant=madelinette&fen=xoo/-o-/xx1 x 2&sides=o&strategy=perfect")
        self.page.click("[name=values]")
        self.assertIn("Black wins in 4 plies", self.page.text(".values .note"))
        self.open("#map", ".thumbnail")
        self.assertEqual(len(self.page.read(".group .thumbnail")), 30)

    def test_every_strategy_plays_in_turn_at_a_low_skill(self) -> None:
        self.open("#play?variant=waqi&sides=o&skill=0&movetime=100")
        strategies = self.page.read("[name=strategy] option", "value")
        self.assertGreater(len(strategies), 4)
        for strategy in strategies:
            self.open(f"#play?variant=waqi&sides=o&skill=0&movetime=100&strategy={strategy}")
            self.assertEqual(len(self.page.read(".move")), 1, strategy)

    def test_a_variant_file_is_played_and_travels_in_the_link(self) -> None:
        self.open("#play")
        self.choose_file(OWN_VARIANT)
        self.page.expect(".rules h3", "一字棋 line")
        self.page.text("[data-turn=person]")
        self.page.pick("a1", "b1")
        self.page.expect(".move", "0a1–b1", "1d1–c1")
        link = self.page.driver.current_url.removeprefix(self.host.url)
        self.setUp()
        self.open(link)
        self.assertEqual(self.page.read(".move"), ["0a1–b1", "1d1–c1"])

    def test_a_bad_variant_file_is_refused_with_its_line(self) -> None:
        self.open("#play")
        self.choose_file(OWN_VARIANT.replace('"step"', '"fly"'))
        self.assertRegex(self.page.text(".variant-field .problem:not(:empty)"), "5.*fly")

    def test_a_pasted_game_brings_its_own_rules(self) -> None:
        self.open("#analysis")
        rules = json.dumps(OWN_VARIANT, ensure_ascii=False)
        self.page.script("document.querySelector('[name=pasted]').value = arguments[0]",
                         f"[VariantRules {rules}]\n\n1. a1b1 *")
        self.page.click("[name=open]")
        self.page.expect(".rules h3", "一字棋 line")

    def test_a_network_that_cannot_be_downloaded_is_an_error_that_can_be_retried(self) -> None:
        self.host.missing_suffix = ".tjn"
        self.open("#play?variant=wulu&sides=o&movetime=100", "[name=retry]")
        self.assertIn("cannot download wulu.tjn", self.page.text(".stage .problem"))
        self.host.missing_suffix = ""
        self.page.click("[name=retry]")
        self.page.text("[data-turn=person] .move")

    def test_pondering_ends_only_after_ponderhit(self) -> None:
        engine = WebEngine(self.page, self.host)
        engine.ask("go ponder depth 2", "info depth 2")
        self.assertEqual(engine.ask("isready", "readyok"), ["readyok"])
        self.assertRegex(engine.ask("ponderhit", "bestmove")[-1], "^bestmove [a-e]1")

    def test_options_that_name_files_take_addresses(self) -> None:
        engine = WebEngine(self.page, self.host)
        option = f"setoption name VariantFile value data:,{quote(OWN_VARIANT)}"
        self.assertEqual(engine.ask(f"{option}\nquery moves", "response"), ["response a1b1"])
        self.assertIn("made for other rules", engine.ask(
            f"setoption name EvalFile value {self.host.url}engine/networks/wulu.tjn\nisready",
            "readyok")[0])


class FirefoxSiteTest(InEachBrowser):
    @classmethod
    def setUpClass(cls) -> None:
        cls.page = firefox = Firefox()
        cls.addClassCleanup(firefox.quit)


del InEachBrowser
