#!/usr/bin/env python3
"""Plays a course's Cờ gánh bot as an engine. Usage: coganh_bot.py BOT.py

BOT.py defines move(prev_board, board, player, remain_time_x, remain_time_o) or move(board, player).
"""

import inspect
import random
import sys
from pathlib import Path
from typing import Any

from coganh_referee import NEIGHBOURS, POINTS, CoGanh


def load_move(path: Path) -> Any:
    sys.path.insert(0, str(path.parent))
    module: dict[str, Any] = {"__name__": path.stem, "__file__": str(path)}
    try:
        exec(compile(path.read_bytes(), path, "exec"), module)
    except Exception as error:
        # Homework often ends with a line that tried it out.
        if "move" not in module:
            raise
        print(f"{path} failed after it defined move(): {error!r}", file=sys.stderr)
    return module["move"]


def rows_of(board: dict[str, str]) -> list[list[int]]:
    return [["o.x".index(board[file + rank]) - 1 for file in "abcde"] for rank in "12345"]


def board_before(game: CoGanh) -> dict[str, str] | None:
    """A bot learns of a forced reply from the last move, so an opening needs one that forces it."""
    for point in NEIGHBOURS.get(game.opened, []):
        if game.board[point] not in (game.side, "."):
            return game.board | {game.opened: game.board[point], point: "."}
    return None


def best_move(move: Any, position: list[str], limits: list[str]) -> str:
    cut = position.index("moves") if "moves" in position else len(position)
    # Reading A allows every move that B does.
    game = CoGanh(" ".join(position[1:cut]), {"Reading": "A"})
    before = board_before(game)
    for played in position[cut + 1:]:
        before = dict(game.board)
        game.play(played)
    clocks = [int(limits[limits.index(key) + 1]) / 1000 if key in limits else 100.0
              for key in ("p1time", "p2time")]
    now = rows_of(game.board), 1 if game.p1turn() else -1
    old_style = len(inspect.signature(move).parameters) == 2
    answer = move(*now) if old_style else move(before and rows_of(before), *now, *clocks)
    if answer and isinstance(answer[0], int | float):  # (score, move)
        answer = answer[1]
    if not answer or not all(0 <= number < 5 for point in answer for number in point):
        return "(none)"
    return "".join(POINTS[5 * row + column] for row, column in answer)


def main() -> None:
    # What the bot prints must not be taken for the protocol.
    arena, sys.stdout = sys.stdout, sys.stderr
    move = load_move(Path(sys.argv[1]))
    position = ["startpos"]
    for line in sys.stdin:
        match line.split():
            case ["ugi"]:
                arena.write("option name Seed type spin default 0 min 0 max 2147483647\nugiok\n")
            case ["setoption", "name", "Seed", "value", seed]:
                random.seed(int(seed))
            case ["isready"]:
                arena.write("readyok\n")
            case ["position", *words]:
                position = words
            case ["go", *limits]:
                arena.write(f"bestmove {best_move(move, position, limits)}\n")
            case ["quit"]:
                return
        arena.flush()


if __name__ == "__main__":
    main()
