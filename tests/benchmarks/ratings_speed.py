#!/usr/bin/env python3
"""Times the rating list, from PGN and from the database, against Ordo with 100 simulations.

Example: tests/benchmarks/ratings_speed.py build/bin/tiaojia-arena --ordo /path/to/ordo
"""

import argparse
import csv
import json
import os
import random
import resource
import signal
import statistics
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

# Ordo's default scale is slightly wider than Elo's.
ORDO_FLAGS = ["-q", "-a", "0", "-z", "200.24094022767414", "-W", "-s", "100"]
FIRST_MOVE_ELO = 30
DRAWS_BETWEEN_EQUALS = 0.4


@dataclass(frozen=True)
class Pool:
    name: str
    players: int
    reach: int  # A player meets those at most this many places away.


POOLS = [Pool("200", 200, 200), Pool("2000", 2000, 2000), Pool("ladder", 2000, 20)]


@dataclass(frozen=True)
class Cost:
    seconds: float  # Of CPU, user and system.
    megabytes: float
    capped: bool


def write_pool(pool: Pool, games: int, path: Path) -> dict[str, float]:
    """Writes pairs of games, and returns the true ratings."""
    luck = random.Random(pool.players + pool.reach)
    elos = sorted(luck.gauss(0, 200) for _ in range(pool.players))
    with path.open("w") as pgn:
        for pair in range(1, games // 2 + 1):
            one = other = luck.randrange(pool.players)
            while other == one or not 0 <= other < pool.players:
                other = one + luck.randint(-pool.reach, pool.reach)
            for white, black in ((one, other), (other, one)):
                score = 1 / (1 + 10 ** ((elos[black] - elos[white] - FIRST_MOVE_ELO) / 400))
                draws = 4 * DRAWS_BETWEEN_EQUALS * score * (1 - score)
                roll = luck.random()
                result = "1/2-1/2" if roll < draws else "1-0" if roll < score + draws / 2 else "0-1"
                pgn.write(
                    f'[Round "{pair}"]\n[White "engine {white}"]\n[Black "engine {black}"]\n'
                    f'[Result "{result}"]\n\n{result}\n\n'
                )
    mean = statistics.fmean(elos)
    return {f"engine {number}": elo - mean for number, elo in enumerate(elos)}


def measure(command: list[str], output: Path, cap: int = 3600) -> Cost:
    def limit() -> None:
        resource.setrlimit(resource.RLIMIT_CPU, (cap, cap + 10))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))

    with output.open("w") as out:
        child = subprocess.Popen(command, stdout=out, preexec_fn=limit)
        _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    seconds = usage.ru_utime + usage.ru_stime
    capped = child.returncode == -signal.SIGXCPU
    if child.returncode != 0 and not capped:
        raise SystemExit(f"{command[0]} ended with status {child.returncode}")
    return Cost(seconds, usage.ru_maxrss / 1024, capped)


def median_cost(command: list[str], output: Path) -> Cost:
    return sorted((measure(command, output) for _ in range(3)), key=lambda cost: cost.seconds)[1]


def compare_with_ordo(ordo: str, cap: int, pgn: Path, ours: Cost, elos: dict[str, float]) -> None:
    table = pgn.with_name("ordo.csv")
    command = [ordo, *ORDO_FLAGS, "-N", "3", "-p", str(pgn), "-c", str(table)]
    cost = measure(command, pgn.with_name("ordo.txt"), cap)
    ratio = int(cost.seconds / ours.seconds)
    print(f"  Ordo      {cost.seconds:7.2f} s {cost.megabytes:5.0f} MB", end="")
    if cost.capped:
        print(f"  stopped unfinished: more than {ratio} times ours from PGN")
        return
    with table.open() as rows:
        gap = max(abs(float(row["RATING"]) - elos[row["PLAYER"]]) for row in csv.DictReader(rows))
    print(f"  {ratio} times ours from PGN; ratings differ by at most {gap:.3f} Elo")


def run_pool(pool: Pool, options: argparse.Namespace, folder: Path) -> None:
    pgn, database, output = folder / "games.pgn", folder / "games.db", folder / "list.json"
    truth = write_pool(pool, options.games, pgn)
    measure([options.arena, "import", str(pgn), "-db", str(database)], output)
    stored = median_cost([options.arena, "ratings", "-json", "-db", str(database)], output)
    stored_list = output.read_text()
    direct = median_cost([options.arena, "ratings", "-json", "-pgn", str(pgn)], output)
    if output.read_text() != stored_list:
        raise SystemExit("the database and the PGN file give different lists")
    players = json.loads(stored_list)["players"]
    covered = sum(abs(each["elo"] - truth[each["name"]]) <= each["error95"] for each in players)
    print(f"{pool.name}: {options.games} games; {covered} of {len(players)} bars hold the truth")
    print(f"  PGN       {direct.seconds:7.2f} s {direct.megabytes:5.0f} MB")
    print(f"  database  {stored.seconds:7.2f} s {stored.megabytes:5.0f} MB", flush=True)
    if options.ordo:
        elos = {each["name"]: each["elo"] for each in players}
        compare_with_ordo(options.ordo, options.cap, pgn, direct, elos)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("arena", help="the path of tiaojia-arena")
    parser.add_argument("--ordo", help="the path of Ordo")
    parser.add_argument("--cap", type=int, default=100, help="CPU seconds allowed to each Ordo run")
    parser.add_argument("--games", type=int, default=1_000_000)
    parser.add_argument("--pool", action="append", choices=[pool.name for pool in POOLS])
    options = parser.parse_args()
    for pool in POOLS:
        if not options.pool or pool.name in options.pool:
            with tempfile.TemporaryDirectory() as folder:
                run_pool(pool, options, Path(folder))


if __name__ == "__main__":
    main()
