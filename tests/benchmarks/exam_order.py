#!/usr/bin/env python3
"""Compares the order of players in the exam with their order in a round robin."""

import argparse
import json
import statistics
import subprocess
import tempfile
from pathlib import Path
from typing import Any

EXAMPLES = Path(__file__).resolve().parent.parent.parent / "docs" / "examples"
OURS = [
    ["name=simple", "sweep=option.Strategy:random,greedy"],
    ["name=mcts", "option.Strategy=mcts", "sweep=nodes:100,1000"],
    ["name=alphabeta", "sweep=option.Skill:0,3,6,10"],
    ["name=alphabeta", "sweep=nodes:100,300,1000,10000"],
]


def arena_lines(arena: str, *words: str) -> Any:
    """The last JSON line of a command."""
    output = subprocess.run([arena, *words, "-json"], check=True, stdout=subprocess.PIPE).stdout
    return json.loads(output.splitlines()[-1])


def ranks(values: list[float]) -> list[float]:
    return [sum(other < value for other in values) + values.count(value) / 2 for value in values]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("arena", help="tiaojia-arena; the Python module must be on PYTHONPATH")
    parser.add_argument("--variant", default="tiaojiaqi")
    parser.add_argument("--rounds", default="10")
    parser.add_argument("--python", default="/usr/bin/python3")
    parser.add_argument("--engine", nargs="+", action="append", default=[], help="one more player")
    given = parser.parse_args()

    python = f"cmd={given.python}"
    engines = [
        *(["cmd=tiaojia", "option.Hash=1", *keys] for keys in OURS),
        [python, f"arg={EXAMPLES / 'starter_bot.py'}", "sendmoves=true"],
        [python, f"arg={EXAMPLES / 'mcts_bot.py'}", "nodes=50"],
        *given.engine,
    ]
    words = ["-variant", given.variant, "-srand", "1", "-each", "nodes=10000"]
    words += [word for keys in engines for word in ["-engine", *keys]]
    exam = arena_lines(given.arena, "exam", *words)
    with tempfile.TemporaryDirectory() as folder:
        games = ["-openings", "builtin", "-rounds", given.rounds, "-maxmoves", "100"]
        event = arena_lines(given.arena, "run", *words, *games, "-db", f"{folder}/results.db")

    scores = {result["name"]: result["score"] for result in exam["results"]}
    elos = {player["name"]: player["elo"] for player in event["ratings"]["players"]}
    for name, elo in elos.items():
        print(f"{name:28} {elo:6.0f} Elo {scores[name]:7.1%}")
    spearman = statistics.correlation(ranks([*elos.values()]), ranks([scores[n] for n in elos]))
    print(f"{len(elos)} players, {event['games']} games, rank correlation {spearman:.3f}")


if __name__ == "__main__":
    main()
