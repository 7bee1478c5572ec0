#!/usr/bin/env python3
"""Measures how much time two threads are worth, which needs two idle cores.

Two threads get 100 ms to prove each of the exam's wins. One thread then shows how long it needs to
prove as many. A depth would be no measure, since threads can reach it by searching less.
"""

import argparse
import math
import random
import re
import subprocess

from engines import Engine

VARIANTS = ["tiaojiaqi", "wulu", "heshang"]
# Shorter wins are proved at once, and longer ones hardly ever.
WIN_PLIES = range(11, 32)
MILLISECONDS = {1: 300, 2: 100}  # by threads
RESAMPLES = 1000


def won_positions(arena: str, variant: str) -> list[str]:
    listed = subprocess.check_output([arena, "exam", "-list", "-variant", variant], text=True)
    return [
        fen
        for fen, values in (line.split(";") for line in listed.splitlines())
        if min((plies for plies in map(int, values.split()) if plies > 0), default=0) in WIN_PLIES
    ]


def milliseconds_to_prove(engine: Engine, fen: str, limit: int) -> float:
    engine.new_game()
    engine.send(f"position fen {fen}")
    answer = "\n".join(engine.ask(f"go movetime {limit}", "bestmove"))
    proof = re.search(r"score mate \d.* time (\d+)", answer)
    return int(proof[1]) if proof else math.inf


def worth(times: list[tuple[float, float]]) -> float:
    proved = sum(together <= MILLISECONDS[2] for _, together in times)
    return sorted(alone for alone, _ in times)[proved - 1] / MILLISECONDS[2]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine")
    parser.add_argument("arena")
    parser.add_argument("--variants", nargs="+", default=VARIANTS)
    given = parser.parse_args()

    times = []
    for variant in given.variants:
        command = [given.engine, "--variant", variant]
        with (
            Engine(command, {"MoveOverhead": 0}) as one,
            Engine(command, {"MoveOverhead": 0, "Threads": 2}) as two,
        ):
            for fen in won_positions(given.arena, variant):
                alone = milliseconds_to_prove(one, fen, MILLISECONDS[1])
                times.append((alone, milliseconds_to_prove(two, fen, MILLISECONDS[2])))

    in_time = [sum(time <= MILLISECONDS[2] for time in column) for column in zip(*times)]
    print(f"of {len(times)} wins, one thread proves {in_time[0]} in time, and two {in_time[1]}")
    chance = random.Random(1)
    resampled = sorted(worth(chance.choices(times, k=len(times))) for _ in range(RESAMPLES))
    low, high = (resampled[int(share * RESAMPLES)] for share in (0.025, 0.975))
    print(f"two threads are worth {worth(times):.2f} times the time ({low:.2f} to {high:.2f})")


if __name__ == "__main__":
    main()
