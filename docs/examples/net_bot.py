#!/usr/bin/env python3
"""Teaches a small network the true values of positions, with numpy alone, and plays it.

    net_bot.py train --tables tables    writes net.npz
    net_bot.py                          is an engine, with the options Net and Depth
"""

import argparse
import sys
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tiaojia import Game, Limits, Option, Tablebase, Variant, VecEnv, run_engine

Floats = NDArray[np.float32]
Net = list[Floats]  # the weights and the biases of each layer in turn

HIDDEN = [128, 32]
BATCH = 256
LEARNING_RATE = 0.004
SURE = 2.0  # the score of a finished game, beyond all that the network is taught


def activations(net: Net, observations: Floats) -> list[Floats]:
    """The last is a column of scores for the side to move."""
    layers = [observations]
    for weights, biases in zip(net[:-2:2], net[1::2]):
        layers.append(np.maximum(layers[-1] @ weights + biases, 0))
    return [*layers, layers[-1] @ net[-2] + net[-1]]


def gradients(net: Net, observations: Floats, targets: Floats) -> tuple[Net, float]:
    """Those of the mean squared error, and that error."""
    *layers, scores = activations(net, observations)
    errors = scores - targets[:, None]
    slope = 2 * errors / len(errors)
    found: Net = []
    for weights, inputs in zip(net[-2::-2], layers[::-1]):
        found = [inputs.T @ slope, slope.sum(axis=0), *found]
        if inputs is not observations:
            slope = slope @ weights.T * (inputs > 0)
    return found, float(np.mean(errors**2))


def lessons(variant: Variant, tables: Tablebase, seed: int) -> Iterator[tuple[Floats, Floats]]:
    """Half come from random games, and half are scattered, with any share of the pieces."""
    env, chance = VecEnv(variant, BATCH // 2, seed), np.random.default_rng(seed)
    pieces = int(env.reset()[0][0].sum())
    while True:
        played = env.step(env.random_actions())[0]
        parts = [played[~tables.held_out(played)]]
        for own in chance.integers(1, pieces, 8).tolist():
            sample = tables.sample(BATCH // 16, int(chance.integers(2**63)), own=own)
            parts.append(sample.observations)
        observations = np.concatenate(parts)
        values, plies = tables.probe_batch(observations)
        # A near win must count for more than a far one, or the bot would never finish.
        yield observations, (values * (0.3 + 0.7 * 0.93**plies)).astype(np.float32)


def train(variant: Variant, tables: Tablebase, steps: int, seed: int) -> Net:
    chance, sizes = np.random.default_rng(seed), [2 * len(variant.points), *HIDDEN, 1]
    net: Net = []
    for inputs, outputs in zip(sizes, sizes[1:]):
        net += [chance.normal(0, inputs**-0.5, (inputs, outputs)).astype(np.float32),
                np.zeros(outputs, np.float32)]
    means, squares = ([np.zeros_like(part) for part in net] for _ in range(2))
    errors = []
    for step, (observations, targets) in zip(range(steps), lessons(variant, tables, seed)):
        slopes, error = gradients(net, observations, targets)
        rate = LEARNING_RATE * min(step / 100, 1 - step / steps)
        for part, slope, mean, square in zip(net, slopes, means, squares):  # Adam
            # The small terms keep a dead unit's numbers from turning subnormal, which is slow.
            mean += 0.1 * (slope + 1e-20 - mean)
            square += 0.01 * (slope**2 + 1e-16 - square)
            part -= rate * mean / np.sqrt(square)
        errors.append(error)
        if (step + 1) % 5000 == 0:
            print(f"step {step + 1} of {steps}: error {np.mean(errors[-5000:]):.4f}", flush=True)
    return net


class Bot:
    def prepare(self, variant: Variant, options: Mapping[str, Any]) -> None:
        saved = np.load(options["Net"])
        if saved["variant"] != variant.name:
            sys.exit(f"{options['Net']} is for {saved['variant']}, not for {variant.name}")
        self.net = [saved[name] for name in saved.files if name != "variant"]

    def scores(self, game: Game, moves: list[str], depth: int, limits: Limits) -> Floats:
        """What each move is worth to its player, looking so many plies ahead."""
        mover, scores = game.position.side, np.zeros(len(moves), np.float32)
        signs, leaves = np.ones_like(scores), {}
        for index, move in enumerate(moves):
            game.play(move)
            signs[index] = 1 if (game.winner or game.position.side) == mover else -1
            if game.over:
                scores[index] = SURE + depth if game.winner else 0
            elif depth == 1 or limits.should_stop():
                leaves[index] = game.position.observation()
            else:
                scores[index] = self.scores(game, game.legal_moves(), depth - 1, limits).max()
            game.undo()
        if leaves:
            scores[list(leaves)] = activations(self.net, np.stack([*leaves.values()]))[-1][:, 0]
        return signs * scores

    def choose(self, game: Game, limits: Limits) -> str:
        for depth in range(1, (limits.depth or limits.options["Depth"]) + 1):
            scores = self.scores(game, limits.moves, depth, limits)
            if depth > 1 and limits.should_stop():
                break
            best = limits.moves[scores.argmax()]
            limits.report(depth=depth, score=500 * scores.max(), pv=[best])
        return best


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("job", nargs="?", choices=["train", "play"], default="play")
    parser.add_argument("--net", default="net.npz", help="the file to write, or to play")
    parser.add_argument("--variant", type=Variant, default=Variant())
    parser.add_argument("--tables", help="the --out of `tiaojia solve`")
    parser.add_argument("--steps", type=int, default=30_000)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    if args.job == "play":
        bot = Bot()
        run_engine(bot.choose, "Net example", prepare=bot.prepare,
                   options=[Option("Net", args.net), Option("Depth", 1, min=1, max=6)])
    else:
        net = train(args.variant, Tablebase(args.variant, args.tables), args.steps, args.seed)
        with open(args.net, "wb") as file:
            np.savez(file, *net, variant=args.variant.name)


if __name__ == "__main__":
    main()
