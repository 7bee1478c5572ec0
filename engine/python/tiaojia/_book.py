"""Books of openings."""

import re
from os import PathLike
from pathlib import Path

from ._core import Game, Position, RulesError, Variant

_FEN_AND_MOVES = re.compile(r"(\S+ [xo](?: (?!0000\b)\d+)?(?!\S))? ?(?:moves\b)?(.*)",
                            re.IGNORECASE)


def _opening(variant: Variant, line: str) -> Position:
    parts = _FEN_AND_MOVES.fullmatch(line)
    assert parts
    game = Game(variant, parts[1])
    for move in parts[2].split():
        game.play(move)
    if game.over:
        raise RulesError(f"the game is already over ({game.reason})")
    return game.position


def read_book(variant: Variant | str, path: str | PathLike[str]) -> list[Position]:
    """A line holds a FEN, moves from the start, or both. Of a folder it reads VARIANT.txt."""
    variant = Variant(variant) if isinstance(variant, str) else variant
    file = Path(path, f"{variant.name}.txt") if Path(path).is_dir() else Path(path)
    openings = []
    for number, line in enumerate(file.read_text("utf-8-sig", "replace").split("\n"), 1):
        if words := re.split("[#;]", line)[0].split():
            try:
                openings.append(_opening(variant, " ".join(words)))
            except RulesError as error:
                raise RulesError(f"{file}:{number}: {error}") from None
    if not openings:
        raise RulesError(f"{file} holds no opening")
    return openings
