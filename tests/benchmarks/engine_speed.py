#!/usr/bin/env python3
"""Compares the engine's speed with Stockfish's and Fairy-Stockfish's, on one thread, in one run.

Rates are per CPU second, and the best of several turns that alternate between the programs.
"""

import argparse
import os
import re
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

from engines import Engine

TURNS = 3
SEARCH_NODES = {"ours": 6_000_000, "peer": 1_500_000}
# As near to our games as a chess engine gets: five sliding pieces a side on 25 points.
QUEENS = """[queens]
maxRank = 5
maxFile = e
queen = q
king = -
castling = false
extinctionValue = loss
extinctionPieceTypes = q
startFen = qqqqq/5/5/5/QQQQQ w - - 0 1
"""


def rate(engine: Engine, go: str, until: str, pattern: str) -> float:
    engine.new_game()
    engine.send("position startpos")
    before = engine.cpu_seconds()
    nodes = re.findall(pattern, "\n".join(engine.ask(go, until)))[-1]
    # The kernel brings a thread's time up to date when the thread next sleeps.
    engine.ask("isready", "readyok")
    return int(nodes) / (engine.cpu_seconds() - before)


def perft_rate(engine: Engine) -> float:
    return rate(engine, "go perft 6", "Nodes searched", r"Nodes searched: (\d+)")


def search_rate(engine: Engine, nodes: int) -> float:
    return rate(engine, f"go nodes {nodes}", "bestmove", r" nodes (\d+)")


def compare(job: str, peer: str, ours: Callable[[], float], theirs: Callable[[], float]) -> None:
    turns = [(ours(), theirs()) for _ in range(TURNS)]
    our_rate, their_rate = (max(rates) / 1e6 for rates in zip(*turns))
    print(f"{job}: {our_rate:.1f} M/s; {peer} {their_rate:.2f} M/s; {our_rate / their_rate:.1f}x")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine")
    parser.add_argument("--stockfish", required=True)
    parser.add_argument("--fairy-stockfish", required=True)
    args = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder:
        queens = Path(folder, "queens.ini")
        queens.write_text(QUEENS)
        fairy_options = {"VariantPath": queens, "UCI_Variant": "queens", "Use NNUE": "false"}
        with (
            Engine([args.engine], {}) as engine,
            Engine([args.engine], {"EvalFile": "none"}) as classical,
            Engine([args.stockfish], {}) as stockfish,
            Engine([args.fairy_stockfish], fairy_options) as fairy,
        ):
            compare("perft", "stockfish", lambda: perft_rate(engine), lambda: perft_rate(stockfish))
            for job, ours in (("search, network", engine), ("search, classical", classical)):
                compare(
                    job,
                    "fairy-stockfish",
                    lambda: search_rate(ours, SEARCH_NODES["ours"]),
                    lambda: search_rate(fairy, SEARCH_NODES["peer"]),
                )
    before = os.times().children_user
    moves = subprocess.check_output([args.engine, "bench", "--playouts"], text=True).split()[2]
    print(f"random play: {int(moves) / (os.times().children_user - before) / 1e6:.1f} M moves/s")


if __name__ == "__main__":
    main()
