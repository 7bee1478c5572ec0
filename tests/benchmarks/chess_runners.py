#!/usr/bin/env python3
"""Plays the same chess games in tiaojia-arena and in fastchess; compares them and their cost."""

import argparse
import random
import resource
import sqlite3
import statistics
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import chess
import chess.pgn

REFEREE = Path(__file__).resolve().parents[2] / "docs/examples/referees/chess_referee.py"
RESULTS = {"p1win": "1-0", "draw": "1/2-1/2", "p2win": "0-1"}

# The result and the moves, by the opening and White's name.
Games = dict[tuple[str, str], tuple[str, list[str]]]


def book_of(size: int) -> str:
    chance = random.Random(1)
    positions: set[str] = set()
    while len(positions) < size:
        board = chess.Board()
        while board.ply() < 4 and not board.is_game_over():
            board.push(chance.choice(sorted(board.legal_moves, key=str)))
        if not board.is_game_over():
            positions.add(board.fen())
    return "".join(f"{fen}\n" for fen in sorted(positions))


def processor_seconds(command: list[str], folder: Path) -> float:
    """Those of the command and of all that it starts."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def arena_games(database: Path) -> Games:
    with closing(sqlite3.connect(database)) as connection:
        rows = connection.execute("SELECT opening, p1, result, moves FROM results").fetchall()
    return {(fen, white): (RESULTS[result], moves.split()) for fen, white, result, moves in rows}


def fastchess_games(pgn: Path) -> Games:
    games: Games = {}
    with pgn.open() as file:
        while game := chess.pgn.read_game(file):
            moves = [move.uci() for move in game.mainline_moves()]
            games[game.board().fen(), game.headers["White"]] = game.headers["Result"], moves
    return games


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("arena", type=Path)
    parser.add_argument("fastchess", type=Path)
    parser.add_argument("--first", default="cmd=/usr/games/stockfish nodes=1000")
    parser.add_argument("--second", default="cmd=/usr/games/ethereal-chess nodes=1000")
    parser.add_argument("--pairs", type=int, default=50)
    parser.add_argument("--repeats", type=int, default=3)
    given = parser.parse_args()
    flags = (f"-engine name=first {given.first} -engine name=second {given.second} -each proto=uci "
             f"-openings file=book.epd format=epd -rounds {given.pairs} -games 2").split()
    costs: dict[str, list[float]] = {"tiaojia-arena": [], "fastchess": []}
    differing = 0
    for _ in range(given.repeats):
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            (folder / "book.epd").write_text(book_of(given.pairs))
            referee = ["-referee", f"cmd={sys.executable}", f"arg={REFEREE}", "name=chess"]
            seconds = [
                processor_seconds([str(given.arena.resolve()), *flags, *referee], folder),
                processor_seconds([str(given.fastchess.resolve()), *flags, "-pgnout", "file=pgn"],
                                  folder)]
            ours, theirs = arena_games(folder / "results.db"), fastchess_games(folder / "pgn")
        for cost, spent, games in zip(costs.values(), seconds, (ours, theirs)):
            cost.append(1e6 * spent / sum(len(moves) for _, moves in games.values()))
        different = [key for key in ours.keys() | theirs.keys() if ours.get(key) != theirs.get(key)]
        differing += len(different)
        for key in different:
            print(key, ours.get(key), theirs.get(key), sep="\n  ")
        print(f"{len(ours)} games of {sum(len(moves) for _, moves in ours.values())} moves, "
              f"{sum(result == '1/2-1/2' for result, _ in ours.values())} drawn; "
              f"{len(different)} differ")
    for runner, cost in costs.items():
        print(f"{runner}: {statistics.median(cost):.0f} us of processor time a move, with engines")
    return 1 if differing else 0


if __name__ == "__main__":
    sys.exit(main())
