from collections.abc import Iterable
from os import PathLike
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

__version__: str
_Side = Literal["x", "o"]
_Floats: TypeAlias = NDArray[np.float32]
_Flags: TypeAlias = NDArray[np.bool_]
# An environment's positions, an array of observations, or positions, games and FENs.
_Batch: TypeAlias = "VecEnv | NDArray[Any] | Iterable[Position | Game | str]"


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

    @property
    def rules(self) -> str:
        """All that is needed to play, in plain English, with a paragraph on each line."""

    @property
    def actions(self) -> tuple[str, ...]:
        """The move that each action stands for."""

    def symmetries(self) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """(p, q), with a row for each symmetry and the identity first: the images of a batch are
        `observations[:, p[k]]` and `masks[:, q[k]]`."""

    def answers_to(self, name: str) -> bool:
        """Whether this is its name, its title or an alias."""


class Position:
    """Immutable, and without history. Equality and the hash ignore the ply."""

    def __init__(self, variant: Variant, fen: str | None = None) -> None: ...

    @staticmethod
    def from_observation(variant: Variant, observation: ArrayLike) -> "Position":
        """With x to move, at ply 1."""

    @property
    def variant(self) -> Variant: ...
    @property
    def fen(self) -> str: ...
    @property
    def side(self) -> _Side: ...
    @property
    def ply(self) -> int: ...
    def pieces(self, side: _Side) -> list[str]: ...

    def diagram(self) -> str:
        """The board drawn in ASCII, and then its pieces and the side to move in words."""

    def legal_moves(self) -> list[str]:
        """Empty if the side to move has lost, or has no enemy left."""

    def captures(self, move: str) -> list[str]:
        """The points of the pieces that the move takes."""

    def observation(self) -> _Floats:
        """A 1 for each point with a piece of the mover, and then the same for the other side."""

    def mask(self) -> _Flags:
        """Which actions are legal."""

    def moves(self) -> dict[int, str]:
        """The move of each legal action."""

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


class VecEnv:
    """n games that are stepped together. Each new game begins at a random one of `starts`.
    A Game among those, or given to `reset`, goes on with its history."""

    def __init__(self, variant: Variant | str, n: int, seed: int | None = None,
                 starts: _Batch | None = None) -> None: ...

    @property
    def variant(self) -> Variant: ...

    @property
    def turn(self) -> NDArray[np.int8]:
        """For each game, 0 if x is to move and 1 if o is."""

    @property
    def final_observations(self) -> _Floats:
        """What the last step led to. Where a game was done, that is its last position."""

    @property
    def final_turn(self) -> NDArray[np.int8]:
        """As `turn`, for the positions of `final_observations`."""

    def reset(self, positions: _Batch | None = None, *,
              seed: int | None = None) -> tuple[_Floats, _Flags]:
        """Begins all games anew, game i at `positions[i]` if given. (observations, masks)."""

    def step(self, actions: ArrayLike) -> tuple[_Floats, _Flags, _Floats, _Flags]:
        """(observations, masks, rewards, done). A reward is for the player who moved. Where a
        game is done, the observation and the mask are those of the next one."""

    def random_actions(self) -> NDArray[np.int64]:
        """For each game a legal action, each as likely as any other."""

    def fen(self, i: int) -> str: ...

    def moves(self, i: int) -> dict[int, str]:
        """The move of each legal action of game i."""

    def game(self, i: int) -> Game:
        """A copy, with its history."""

    def copy(self) -> "VecEnv":
        """With the same histories and the same generator, so that it has the same future."""

    def __len__(self) -> int: ...


class Labels(NamedTuple):
    """Positions with what perfect play makes of them, a row for each."""

    observations: _Floats
    masks: _Flags
    values: NDArray[np.int8]  # for the side to move: 1, 0 or -1
    plies: NDArray[np.int32]  # to the end; 0 for a draw
    best: _Flags  # the actions that attain the value in just those plies


class Value:
    """What a position is worth to the side to move under perfect play."""

    @property
    def verdict(self) -> Literal["win", "draw", "loss"]: ...
    @property
    def plies(self) -> int: ...


class Tablebase:
    """The tables of one variant. Small ones need no folder: they are solved when first asked."""

    def __init__(self, variant: Variant, folder: str | PathLike[str] | None = None, *,
                 in_memory: bool = True) -> None:
        """With `in_memory`, the first batch that needs a table loads it whole."""

    def probe(self, position: Position) -> Value | None:
        """None without a table. Repetition and the ply limit are ignored."""

    def probe_batch(self, positions: _Batch) -> tuple[NDArray[np.int8], NDArray[np.int32]]:
        """(values, plies), as in Labels. A missing table is a TableError."""

    def label(self, positions: _Batch) -> Labels: ...

    def sample(self, n: int, seed: int | None = None, *,
               part: Literal["training", "held-out", "all"] = "training",
               pieces: int | None = None, own: int | None = None) -> Labels:
        """Random unfinished positions with so many pieces in all, `own` of them the mover's."""

    def held_out(self, positions: _Batch) -> _Flags:
        """Which of them an exam may use, so that they are not to be trained on. Needs no table."""
