#!/usr/bin/env python3
"""Measures an engine against the truth, on positions that no network was trained on."""

import argparse
from pathlib import Path

from engines import Engine

LABELLED = Path(__file__).parent.parent / "vectors" / "labelled"


def read_positions(name: str, most: int) -> list[list[str]]:
    lines = (LABELLED / f"{name}.txt").read_text().splitlines()
    return [line.split("; ") for line in lines if not line.startswith("#")][:most]


def count_errors(engine: Engine, positions: list[list[str]], limit: str) -> None:
    thrown = {"win": 0, "draw": 0}
    for fen, value, keeping in positions:
        engine.new_game()
        engine.send(f"position fen {fen}")
        thrown[value.split()[0]] += engine.best_move(limit) not in keeping.split()
    errors = sum(thrown.values())
    print(
        f"{errors} of {len(positions)} moves ({errors / len(positions):.2%}) changed the value:"
        f" {thrown['win']} wins and {thrown['draw']} draws thrown away"
    )


def count_wins(engine: Engine, defender: Engine, positions: list[list[str]], limit: str) -> None:
    wins = plies = shortest = 0
    for fen, value, _ in positions:
        for player in (engine, defender):
            player.new_game()
            player.send(f"position fen {fen}")
        played = 0
        while engine.query("gameover") == "false":
            move = (engine if engine.query("p1turn") == "true" else defender).best_move(limit)
            played += 1
            for player in (engine, defender):
                player.send(f"moves {move}")
        if engine.query("result") == "p1win":
            wins += 1
            plies += played
            shortest += int(value.split()[1])
    print(f"{wins} of {len(positions)} won, in {plies} plies; perfect play takes {shortest}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine")
    parser.add_argument("--variant", default="tiaojiaqi")
    parser.add_argument("--go", default="movetime 100", help="the limit of each move")
    parser.add_argument("--option", action="append", default=[], metavar="NAME=VALUE")
    parser.add_argument("--count", type=int, default=2000, help="use only so many positions")
    parser.add_argument("--lone", action="store_true", help="play out wins against a lone piece")
    parser.add_argument("--tables", help="with --lone: the defender is perfect, not the engine")
    args = parser.parse_args()

    options = {"Variant": args.variant, **dict(pair.split("=", 1) for pair in args.option)}
    with Engine([args.engine], options) as engine:
        if not args.lone:
            count_errors(engine, read_positions(args.variant, args.count), args.go)
            return
        if args.tables:
            options |= {"Strategy": "perfect", "TablePath": args.tables}
        with Engine([args.engine], options) as defender:
            positions = read_positions(f"{args.variant}-lone", args.count)
            count_wins(engine, defender, positions, args.go)


if __name__ == "__main__":
    main()
