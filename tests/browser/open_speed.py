"""Times how long Chromium takes to show an event of 100,000 games, and the views that rest on it.

Usage: TIAOJIA_BUILD=build /usr/bin/python3 tests/browser/open_speed.py
"""

import sqlite3
import statistics
import tempfile
import time
from contextlib import closing
from pathlib import Path

from harness import Browser, Server, arena, player

PLAYERS = 5
ROUNDS = 10
PLAYED = PLAYERS * (PLAYERS - 1) * ROUNDS
GAMES = 100_000
VIEWS = {
    "the event": ("#results?event=big", ".games table"),
    "the rating list": ("#ratings", ".crosstable"),
    "a player": ("#player?name=nodes-50", ".breakdown"),
    "with its moves' figures": ("#player?name=nodes-50", ".tiles[aria-busy=false]"),
}


def make_event(database: Path) -> None:
    """Plays a few games, and stores them again and again as if each copy were another game."""
    players = [word for number in range(1, PLAYERS + 1)
               for word in player(f"nodes-{50 * number}", f"nodes={50 * number}")]
    arena("run", "-db", database, "-event", "big", "-rounds", ROUNDS, "-srand", 1, *players)
    with closing(sqlite3.connect(database)) as sql, sql:
        for shift in range(PLAYED, GAMES, PLAYED):
            sql.execute("INSERT INTO games SELECT id + ?1, event, number + ?1, pair + ?1 / 2, "
                        "variant, p1, p2, result, reason, line + ?1 FROM games WHERE id <= ?2",
                        [shift, PLAYED])
            sql.execute("INSERT INTO game_details SELECT game + ?1, round, plies, started, detail, "
                        "opening, moves, stats FROM game_details WHERE game <= ?2", [shift, PLAYED])


def seconds_to_open(page: Browser, url: str, whole: str) -> float:
    started = time.perf_counter()
    page.load(url, whole)
    return time.perf_counter() - started


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        database = Path(folder) / "big.db"
        make_event(database)
        server, page = Server("-db", database), Browser()
        try:
            for view, (address, whole) in VIEWS.items():
                times = [seconds_to_open(page, server.url + address, whole) for _ in range(7)]
                print(f"{view}: median {statistics.median(times):.2f} s, "
                      f"from {min(times):.2f} to {max(times):.2f} s")
        finally:
            page.driver.quit()
            server.stop()


if __name__ == "__main__":
    main()
