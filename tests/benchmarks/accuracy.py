#!/usr/bin/env python3
"""Measures an engine against the truth, on positions that no network was trained on."""

import argparse
from pathlib import Path

from engines import Engine

LABELLED = Path(__file__).parent.parent / "vectors" / "labelled"
MOST_PLIES = 400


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


def plies_to_win(engine: Engine, defender: Engine, fen: str, limit: str) -> int | None:
    for player in (engine, defender):
        player.new_game()
        player.send(f"position fen {fen}")
    played = 0
    while engine.query("gameover") == "false":
        attacks = engine.query("p1turn") == "true"
        # Against perfect defence, a win that is gone or too far away never comes back.
        verdict, *plies = defender.query("value").split()
        if verdict != ("win" if attacks else "loss") or played + int(plies[0]) > MOST_PLIES:
            return None
        move = (engine if attacks else defender).best_move(limit)
        played += 1
        for player in (engine, defender):
            player.send(f"moves {move}")
    return played if engine.query("result") == "p1win" else None


def count_wins(engine: Engine, defender: Engine, positions: list[list[str]], limit: str) -> None:
    wins = plies = shortest = 0
    for fen, value, _ in positions:
        if played := plies_to_win(engine, defender, fen, limit):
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
    parser.add_argument(
        "--wins",
        choices=["lone", "middle", "long"],
        help="play out wins: against a lone piece, or against as many in 31 to 60 plies, or more",
    )
    parser.add_argument("--tables", help="with --wins: the folder of tables, for the defender")
    args = parser.parse_args()
    if bool(args.wins) != bool(args.tables):
        parser.error("--wins and --tables go together")

    options = {"Variant": args.variant, **dict(pair.split("=", 1) for pair in args.option)}
    with Engine([args.engine], options) as engine:
        if not args.wins:
            count_errors(engine, read_positions(args.variant, args.count), args.go)
            return
        options |= {"Strategy": "perfect", "TablePath": args.tables}
        with Engine([args.engine], options) as defender:
            positions = read_positions(f"{args.variant}-{args.wins}", args.count)
            count_wins(engine, defender, positions, args.go)


if __name__ == "__main__":
    main()
