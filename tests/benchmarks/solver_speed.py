#!/usr/bin/env python3
"""Compares the solver's CPU time, memory and tables with those of another build, in one run."""

import argparse
import filecmp
import os
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

GAMES = ["wuhua-10", "heshang-8"]


@dataclass(frozen=True)
class Solve:
    cpu_seconds: float  # User and system.
    clock_seconds: float
    megabytes: float
    table: Path


def solve(program: str, game: str, threads: int, folder: Path) -> Solve:
    variant, pieces = game.rsplit("-", 1)
    flags = ["--variant", variant, "--pieces", pieces, "--threads", str(threads)]
    with tempfile.TemporaryFile("w+") as output:
        start = time.monotonic()
        child = subprocess.Popen(
            [program, "solve", *flags, "--out", str(folder)], stdout=output, stderr=output
        )
        _, status, usage = os.wait4(child.pid, 0)
        clock = time.monotonic() - start
        if status != 0:
            output.seek(0)
            raise SystemExit(f"{program} failed on {game}: {output.read()[-500:]}")
    cpu = usage.ru_utime + usage.ru_stime
    return Solve(cpu, clock, usage.ru_maxrss * 1024 / 1e6, folder / f"{game}.tjt")


def require_same_table(game: str, one: Solve, other: Solve) -> None:
    """Builds that link the same zstd write the same bytes for the same values."""
    if not filecmp.cmp(one.table, other.table, shallow=False):
        raise SystemExit(f"{game}: the tables differ")


def compare_with_peer(engine: str, peer: str, game: str, folder: Path) -> None:
    ours = solve(engine, game, 1, folder / "ours")
    theirs = solve(peer, game, 1, folder / "theirs")
    require_same_table(game, ours, theirs)
    print(
        f"{game}: {ours.cpu_seconds:.1f} CPU s, {ours.megabytes:.1f} MB;"
        f" the peer {theirs.cpu_seconds:.1f} CPU s, {theirs.megabytes:.1f} MB;"
        f" {theirs.cpu_seconds / ours.cpu_seconds:.2f}x, the same table",
        flush=True,
    )


def compare_threads(engine: str, threads: int, game: str, folder: Path) -> None:
    one = solve(engine, game, 1, folder / "one")
    many = solve(engine, game, threads, folder / "many")
    require_same_table(game, one, many)
    print(
        f"{game}: {one.clock_seconds:.1f} s on one thread, {many.clock_seconds:.1f} s on {threads};"
        f" {one.clock_seconds / many.clock_seconds:.2f}x, the same table",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine")
    parser.add_argument("--peer", help="the other build's tiaojia")
    parser.add_argument("--threads", type=int, help="time so many against one; needs idle cores")
    parser.add_argument("--game", action="append", metavar="VARIANT-PIECES", help=f"or {GAMES}")
    args = parser.parse_args()
    if not args.peer and not args.threads:
        parser.error("give --peer, --threads or both")

    for game in args.game or GAMES:
        with tempfile.TemporaryDirectory() as folder:
            if args.peer:
                compare_with_peer(args.engine, args.peer, game, Path(folder))
            if args.threads:
                compare_threads(args.engine, args.threads, game, Path(folder))


if __name__ == "__main__":
    main()
