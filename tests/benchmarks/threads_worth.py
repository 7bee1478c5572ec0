#!/usr/bin/env python3
"""Measures how much time two threads are worth, which needs two idle cores.

It counts the exam's wins that two threads prove, and those that one thread proves in the same time
and in more. A depth would be no measure, since threads can reach it by searching less.
"""

import argparse
import math
import re
import subprocess

from engines import Engine

VARIANTS = ["tiaojiaqi", "wulu", "heshang"]
# Shorter wins are proved at once, and longer ones hardly ever.
WIN_PLIES = range(11, 32)
TWO_THREADS_MS = 100
ONE_THREAD_MS = [100, 150]


def won_positions(arena: str, variant: str) -> list[str]:
    listed = subprocess.check_output([arena, "exam", "-list", "-variant", variant], text=True)
    return [
        fen
        for fen, values in (line.split(";") for line in listed.splitlines())
        if min((plies for plies in map(int, values.split()) if plies > 0), default=0) in WIN_PLIES
    ]


def proves(engine: Engine, fen: str, milliseconds: int) -> bool:
    engine.new_game()
    engine.send(f"position fen {fen}")
    answer = engine.ask(f"go movetime {milliseconds}", "bestmove")
    return any(re.search(r"score mate \d", line) for line in answer)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine")
    parser.add_argument("arena")
    parser.add_argument("--variants", nargs="+", default=VARIANTS)
    given = parser.parse_args()

    together: list[bool] = []
    alone: dict[int, list[bool]] = {milliseconds: [] for milliseconds in ONE_THREAD_MS}
    for variant in given.variants:
        command = [given.engine, "--variant", variant]
        with (
            Engine(command, {"MoveOverhead": 0}) as one,
            Engine(command, {"MoveOverhead": 0, "Threads": 2}) as two,
        ):
            for fen in won_positions(given.arena, variant):
                together.append(proves(two, fen, TWO_THREADS_MS))
                for milliseconds, proved in alone.items():
                    proved.append(proves(one, fen, milliseconds))

    print(f"two threads prove {sum(together)} of {len(together)} wins in {TWO_THREADS_MS} ms")
    for milliseconds, proved in alone.items():
        error95 = 1.96 * math.sqrt(sum(one != two for one, two in zip(proved, together)))
        print(
            f"one thread proves {sum(proved)} in {milliseconds} ms: "
            f"{sum(proved) - sum(together):+} +/- {error95:.0f}"
        )


if __name__ == "__main__":
    main()
