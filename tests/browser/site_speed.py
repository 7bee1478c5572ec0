"""Times the site's engine against the native one, on the same searches.

Usage: TIAOJIA_BUILD=build /usr/bin/python3 tests/browser/site_speed.py

It counts the processor time of the searching thread, so other work on the machine matters little.
"""

import contextlib
import os
import statistics
import subprocess
from pathlib import Path
from typing import Callable, Iterator

from firefox import Firefox
from harness import ENGINE, Browser
from site_host import FileHost, WebEngine

VARIANTS = ("tiaojiaqi", "heshang")
NODES, TRIES = 2_000_000, 3


def thread_seconds(process: int) -> Iterator[tuple[str, float]]:
    """Of each thread of the process and its descendants."""
    for thread in Path(f"/proc/{process}/task").glob("*"):
        with contextlib.suppress(FileNotFoundError, ProcessLookupError):
            yield thread.name, int((thread / "schedstat").read_text().split()[0]) / 1e9
            for child in (thread / "children").read_text().split():
                yield from thread_seconds(int(child))


def speeds(ask: Callable[[str, str], list[str]]) -> list[float]:
    """The median of nodes a second, in each variant."""
    def speed(variant: str) -> float:
        ask(f"setoption name Variant value {variant}\nuginewgame\nisready", "readyok")
        before = dict(thread_seconds(os.getpid()))
        words = ask(f"go nodes {NODES}", "bestmove")[-2].split()
        busiest = max(now - before.get(name, 0) for name, now in thread_seconds(os.getpid()))
        return int(words[words.index("nodes") + 1]) / busiest

    return [statistics.median(speed(variant) for _ in range(TRIES)) for variant in VARIANTS]


def native_speeds() -> list[float]:
    with subprocess.Popen([ENGINE], stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                          text=True) as engine:
        def ask(commands: str, awaited: str) -> list[str]:
            assert engine.stdin and engine.stdout
            print(commands, file=engine.stdin, flush=True)
            lines = [engine.stdout.readline()]
            while lines[-1] and not lines[-1].startswith(awaited):
                lines.append(engine.stdout.readline())
            return lines

        return speeds(ask)


def main() -> None:
    found = {"native": native_speeds()}
    with contextlib.ExitStack() as ending:
        host = FileHost()
        ending.callback(host.stop)
        chromium = Browser()
        ending.callback(chromium.driver.quit)
        found["Chromium"] = speeds(WebEngine(chromium, host).ask)
        firefox = Firefox()
        ending.callback(firefox.quit)
        found["Firefox"] = speeds(WebEngine(firefox, host).ask)
    for name, figures in found.items():
        for variant, figure, full in zip(VARIANTS, figures, found["native"]):
            print(f"{name:9}{variant:10}{figure:10,.0f} nodes a second {figure / full:5.0%}")


if __name__ == "__main__":
    main()
