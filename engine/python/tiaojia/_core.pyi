from os import PathLike
from typing import Any, Literal

__version__: str
_Side = Literal["x", "o"]


class RulesError(ValueError):
    """A bad variant, position or move."""


class TableError(RuntimeError):
    """A table that is damaged or made for other rules, or a folder that is not there."""


def variants() -> list[str]:
    """The names of the built-in variants."""


def parse_command(line: str) -> tuple[Any, ...]:
    """A UGI or UCI command as its verb and fields; empty if there is nothing to do."""


def parse_line(line: str) -> tuple[tuple[Any, ...], str]:
    """The same, and the unknown words that were skipped."""


class Variant:
    """A board with its rules."""

    def __init__(self, name: str = "tiaojiaqi") -> None: ...
    @staticmethod
    def from_file(path: str | PathLike[str]) -> "Variant": ...
    @property
    def name(self) -> str: ...
    @property
    def title(self) -> str: ...
    @property
    def ply_limit(self) -> int: ...
    @property
    def points(self) -> list[str]: ...
    @property
    def lines(self) -> list[list[str]]: ...

    def answers_to(self, name: str) -> bool:
        """Whether this is its name, its title or an alias."""


class Position:
    """Immutable, and without history. Equality and the hash ignore the ply."""

    def __init__(self, variant: Variant, fen: str | None = None) -> None: ...
    @property
    def variant(self) -> Variant: ...
    @property
    def fen(self) -> str: ...
    @property
    def side(self) -> _Side: ...
    @property
    def ply(self) -> int: ...
    def pieces(self, side: _Side) -> list[str]: ...

    def legal_moves(self) -> list[str]:
        """Empty if the side to move has lost, or has no enemy left."""

    def captures(self, move: str) -> list[str]:
        """The points of the pieces that the move takes."""

    def after(self, move: str) -> "Position": ...
    def __eq__(self, other: object) -> bool: ...
    def __hash__(self) -> int: ...


class Game:
    """A position with its history, which the two draw rules need."""

    def __init__(self, variant: Variant, fen: str | None = None) -> None: ...
    @property
    def variant(self) -> Variant: ...
    @property
    def position(self) -> Position: ...
    @property
    def history(self) -> list[str]: ...
    @property
    def over(self) -> bool: ...
    @property
    def result(self) -> Literal["none", "p1win", "p2win", "draw"]: ...
    @property
    def reason(self) -> Literal["none", "captured", "blocked", "repetition", "ply-limit"]: ...
    @property
    def winner(self) -> _Side | None: ...

    def legal_moves(self) -> list[str]:
        """Empty once the game is over."""

    def play(self, move: str) -> None: ...
    def undo(self) -> None: ...
    def copy(self) -> "Game": ...


class Value:
    """What a position is worth to the side to move under perfect play."""

    @property
    def verdict(self) -> Literal["win", "draw", "loss"]: ...
    @property
    def plies(self) -> int: ...


class Tablebase:
    """The tables of one variant. Small ones need no folder: they are solved when first asked."""

    def __init__(self, variant: Variant, folder: str | PathLike[str] | None = None) -> None: ...

    def probe(self, position: Position) -> Value | None:
        """None without a table. Repetition and the ply limit are ignored."""
