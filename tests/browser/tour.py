"""Photographs every view, at desktop and phone size and in both languages, to be looked at.

Usage: TIAOJIA_BUILD=build /usr/bin/python3 tests/browser/tour.py FOLDER [VIEW...]

It needs a Chinese font, such as fonts-noto-cjk.
"""

import sys
from pathlib import Path

from harness import Browser, Server
from sample import VIEWS, play_events

SCREENS = {"desktop": (1360, 800), "phone": (360, 700)}


def photograph(page: Browser, server: Server, view: str, stem: Path) -> None:
    address, whole = VIEWS[view]
    for screen, size in SCREENS.items():
        page.resize(*size)
        page.open(server.url + address, whole)
        page.photograph(Path(f"{stem}-{screen}.png"))


def main() -> None:
    folder = Path(sys.argv[1]).resolve()
    folder.mkdir(parents=True, exist_ok=True)
    database = folder / "sample.db"
    if not database.exists():
        play_events(database)
    server, page = Server("-db", database, "-each", "depth=8"), Browser()
    try:
        for language in ("en", "zh"):
            for view in sys.argv[2:] or VIEWS:
                photograph(page, server, view, folder / f"{view}-{language}")
            page.click(".language")
    finally:
        page.driver.quit()
        server.stop()


if __name__ == "__main__":
    main()
