"""What the tests share: one browser, and one server of the sample database."""

import atexit
import functools
import json
import tempfile
import unittest
from pathlib import Path
from typing import Any

from harness import Browser, Server, arena
from sample import play_events


@functools.cache
def scratch_folder() -> Path:
    folder = tempfile.TemporaryDirectory()
    atexit.register(folder.cleanup)
    return Path(folder.name)


@functools.cache
def sample_database() -> Path:
    play_events(scratch_folder() / "sample.db")
    return scratch_folder() / "sample.db"


def printed(command: str, *words: object) -> Any:
    """What a command says of the sample, for the page to agree with."""
    return json.loads(arena(command, "-db", sample_database(), "-json", *words))


def printed_last(event: str) -> Any:
    """The result that the event's run printed."""
    return json.loads(sample_database().with_name(f"{event}.jsonl").read_text().splitlines()[-1])


@functools.cache
def shared() -> tuple[Server, Browser]:
    server = Server("-db", sample_database(), "-each", "depth=4", "option.Hash=1")
    atexit.register(server.stop)
    page = Browser()
    atexit.register(page.driver.quit)
    return server, page


class PageTest(unittest.TestCase):
    def setUp(self) -> None:
        self.server, self.page = shared()
        self.page.errors()

    def tearDown(self) -> None:
        errors = self.page.errors()
        reusable = self.page.script("sessionStorage.clear(); localStorage.clear(); "
                                    "return document.documentElement.lang === 'en'")
        if not reusable or self.server is not shared()[0]:
            self.page.visit("about:blank")
        self.assertEqual(errors, [])

    def open(self, address: str, awaited: str = "[data-turn=person]") -> None:
        self.page.open(self.server.url + address, awaited)

    def serve(self, *flags: object) -> None:
        """For the rest of the test, another server."""
        self.server = Server(*flags)
        self.addCleanup(self.server.stop)

    def use_a_phone(self, width: int = 360) -> None:
        self.page.resize(width, 640)
        self.addCleanup(self.page.resize, 1360, 800)

    def block(self, route: str) -> None:
        self.page.block(route)
        self.addCleanup(self.page.block)

    def excuse_failed_requests(self) -> None:
        self.assertEqual([error for error in self.page.errors() if "/api/" not in error], [])

    def settle(self) -> None:
        self.page.find("[data-turn=person], [data-turn=over]")

    def move(self, *points: str) -> None:
        self.page.pick(*points)
        self.settle()

    def points(self, selector: str) -> list[str]:
        return self.page.read(selector, "dataset.point")

    def stones(self) -> str:
        return self.page.read(".board", "dataset.stones")[0]
