"""The rules, which come from our own engine's answers to queries and never from a user's bot."""

import json
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path

from . import Failure

PASS = "0000"


@dataclass(frozen=True)
class Variant:
    name: str
    file: str | None
    start: str
    points: list[str]
    lines: list[str]
    arcs: list[str]
    marks: list[str]  # each is the two points that it lies between
    traps: list[str]
    removes: bool  # captured pieces leave the board

    @property
    def files(self) -> int:
        return max(ord(point[0]) for point in self.points) - ord("a") + 1

    @property
    def ranks(self) -> int:
        return max(int(point[1]) for point in self.points)


@dataclass(frozen=True)
class Position:
    """A position with the moves that led to it, since repetition depends on those."""

    root: str
    moves: tuple[str, ...]
    fen: str
    legal_moves: list[str]
    result: str
    reason: str

    @property
    def side(self) -> str:
        return self.fen.split()[1]

    @property
    def over(self) -> bool:
        return self.result != "none"


def position_command(root: str, moves: tuple[str, ...]) -> str:
    return " ".join(["position fen", root, *(["moves", *moves] if moves else [])])


def cells_of(fen: str) -> dict[str, str]:
    """Each cell of a FEN's grid by name. An empty one is a dot."""
    rows = re.sub(r"\d", lambda run: "." * int(run[0]), fen.split()[0]).split("/")
    return {f"{chr(ord('a') + file)}{len(rows) - row}": cell
            for row, text in enumerate(rows) for file, cell in enumerate(text)}


def grid_text(variant: Variant, cells: dict[str, str]) -> str:
    """The first field of a FEN. Cells that are not given are empty."""
    files = [chr(ord("a") + file) for file in range(variant.files)]
    rows = ("".join(cells.get(f"{file}{rank}", ".") for file in files)
            for rank in range(variant.ranks, 0, -1))
    return re.sub(r"\.+", lambda run: str(len(run[0])), "/".join(rows))


class Rules:
    def __init__(self, engine: Path, name: str | None, file: str | None) -> None:
        flags = [f"--{flag}={value}" for flag, value in
                 [("variant", name), ("variant-file", file)] if value is not None]
        try:
            self._process = subprocess.Popen(
                [str(engine), *flags], stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT, bufsize=0)
        except OSError as error:
            raise Failure(f"cannot run {engine}, which knows the rules: {error.strerror}") from None
        keys = json.loads(self._ask([], "board")[0])
        self.variant = Variant(
            keys["name"], file and str(Path(file).absolute()), keys["start"], keys["points"],
            keys["lines"], keys["arcs"], [mark["between"] for mark in keys["marks"]],
            keys["traps"], keys["captured"] == "remove")

    def position(self, root: str, moves: tuple[str, ...] = ()) -> Position:
        fen, legal_moves, result, reason = self._ask(
            [position_command(root, moves)], "fen", "moves", "result", "reason")
        return Position(root, moves, fen, legal_moves.split(), result, reason)

    def after(self, position: Position, move: str) -> Position:
        return self.position(position.root, (*position.moves, move))

    def captures(self, position: Position, move: str) -> list[str]:
        [waves] = self._ask([position_command(position.root, position.moves)], f"captures {move}")
        return waves.replace("/", " ").split()

    def _ask(self, commands: list[str], *queries: str) -> list[str]:
        assert self._process.stdin and self._process.stdout
        lines = [*commands, *(f"query {query}" for query in queries)]
        try:
            self._process.stdin.write("".join(f"{line}\n" for line in lines).encode())
        except BrokenPipeError:
            pass  # It has said why it ended, and that is read below.
        answers, errors = [], []
        for raw in self._process.stdout:
            line = raw.decode(errors="replace").strip()
            if line.startswith("response"):
                answers.append(line.removeprefix("response").strip())
            elif error := re.match("(?:tiaojia|info string error): (.*)", line):
                errors.append(error[1])
            if len(answers) == len(queries):
                break
        if errors or len(answers) < len(queries):
            raise Failure(errors[0] if errors else "the engine that knows the rules has exited")
        return answers
