#!/usr/bin/python3
"""Compares the Python module's batches with loops over `Position`, in one run.

Rates are per CPU second, and the best of several turns that alternate between the two.
"""

import argparse
import random
import time
from collections.abc import Callable

from tiaojia import Position, Tablebase, Variant, VecEnv

TURNS = 15

Job = Callable[[], int]  # says how many things it has done


def rate(job: Job, turn: float) -> float:
    start = time.process_time()
    done = job()
    while (seconds := time.process_time() - start) < turn:
        done += job()
    return done / seconds


def compare(what: str, batch: Job, loop: Job, turn: float) -> None:
    turns = [(rate(batch, turn), rate(loop, turn)) for _ in range(TURNS)]
    ours, bare = (max(rates) for rates in zip(*turns))
    print(f"{what}: {ours:,.0f} a second; a loop {bare:,.0f}; {ours / bare:.0f} times")


def compare_steps(variant: Variant, games: int, turn: float) -> None:
    env, chance = VecEnv(variant, games, seed=1), random.Random(1)

    def batch() -> int:
        return len(env.step(env.random_actions())[0])

    def loop() -> int:
        """It makes no observation and no mask, and looks for no repetition."""
        position = Position(variant)
        for _ in range(variant.ply_limit):
            if not (moves := position.legal_moves()):
                break
            position = position.after(chance.choice(moves))
        return position.ply

    # Young games have short histories, and would flatter the batch.
    for _ in range(variant.ply_limit):
        batch()
    compare("steps", batch, loop, turn)


def compare_labels(variant: Variant, folder: str, size: int, turn: float) -> None:
    tables, start = Tablebase(variant, folder), time.process_time()
    observations = tables.sample(200 * size, seed=1).observations
    print(f"loading the table and {len(observations):,} samples: "
          f"{time.process_time() - start:.1f} s")
    chance = random.Random(1)

    def any_position() -> Position:
        return Position.from_observation(variant, observations[chance.randrange(len(observations))])

    def label_one() -> int:
        position = any_position()
        return bool([tables.probe(position.after(move)) for move in position.legal_moves()])

    compare("labelled samples", lambda: len(tables.sample(size).values), label_one, turn)
    compare("values", lambda: len(tables.probe_batch(observations)[0]),
            lambda: tables.probe(any_position()) is not None, turn)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", help="a folder that holds the variant's table")
    parser.add_argument("--variant", type=Variant, default=Variant())
    parser.add_argument("-n", type=int, default=1024, help="the size of a batch")
    parser.add_argument("--seconds", type=float, default=0.1, help="the length of a turn")
    args = parser.parse_args()
    compare_steps(args.variant, args.n, args.seconds)
    compare_labels(args.variant, args.tables, args.n, args.seconds)


if __name__ == "__main__":
    main()
