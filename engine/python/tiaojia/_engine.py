"""Turns a function that chooses a move into a UGI and UCI engine."""

import random
import sys
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout
from dataclasses import dataclass
from typing import Any, BinaryIO, TextIO

from ._core import Game, RulesError, Variant, parse_line, variants

_MOVES_TO_PLAN_FOR = 30
_RESERVE_MS = 20  # for the pipes and the interpreter
_MAX_LINE_MIB = 16
_ENDLESS_LINE_MIB = 256


@dataclass(frozen=True)
class Limits:
    """What a search may spend, where None is no limit, and the moves to choose from."""

    moves: list[str]
    seconds: float | None = None
    nodes: int | None = None
    depth: int | None = None


Chooser = Callable[[Game, Limits], str]


def _seconds_for_move(go: dict[str, int], player: str) -> float | None:
    allowed: list[float] = []
    if "movetime" in go:
        allowed.append(0.9 * go["movetime"] - _RESERVE_MS)
    if (clock := go.get(f"{player}time")) is not None:
        share = clock / max(go.get("movestogo", 0) or _MOVES_TO_PLAN_FOR, 1)
        allowed.append(min(share + go.get(f"{player}inc", 0) / 2, clock / 2 - _RESERVE_MS))
    return max(min(allowed), 0) / 1000 if allowed else None


def _lines(stream: BinaryIO) -> Iterator[tuple[str, bool]]:
    """Each line, and whether it is whole; of one that is too long, only the beginning."""
    most = _MAX_LINE_MIB << 20
    while line := stream.readline(most + 1):
        part, length = line, len(line)
        while len(part) > most and not part.endswith(b"\n"):
            if length > _ENDLESS_LINE_MIB << 20:
                sys.exit(f"standard input has no end of line in {_ENDLESS_LINE_MIB} MiB")
            part = stream.readline(most + 1)
            length += len(part)
        yield line.decode(errors="replace").rstrip(), part is line


class _Session:
    def __init__(self, choose: Chooser, name: str, author: str, output: TextIO) -> None:
        self.choose, self.name, self.author, self.output = choose, name, author, output
        self.variant_name = ""
        self.from_file: Variant | None = None
        self.variant: Variant | None = Variant()
        self.game: Game | None = Game(self.variant)
        self.held_answer = ""
        self.position_line = ""  # what gave the game as it stands, if more moves may follow

    def say(self, line: str) -> None:
        print(line, file=self.output, flush=True)

    def complain(self, problem: object) -> None:
        self.say(f"info string error: {problem}")

    def hear(self, line: str, whole: bool) -> bool:
        """False after `quit`."""
        command: tuple[Any, ...]
        known = self.position_line
        # Clients send the whole game again for each move, so only what is new is read.
        continues = whole and known and f"{line} ".startswith(f"{known} ")
        if continues:
            command = ("moves", line[len(known):].split())
        elif whole:
            command, skipped = parse_line(line)
            if skipped:
                self.say(f"info string skipped {skipped[:100]!r}")
        else:
            verb = "".join(line[:100].split()[:1])
            command = ("malformed", verb, f"a line may have at most {_MAX_LINE_MIB} MiB")
        if command[:1] not in [("go",), ("isready",), ("query",), ("stop",), ()]:
            self.position_line = ""
        try:
            self.obey(command)
            if continues or command[:1] == ("position",) and command[2]:
                self.position_line = line
        except RulesError as error:
            self.complain(error)
        return command != ("quit",)

    def obey(self, command: tuple[Any, ...]) -> None:
        match command:
            case ("ugi" | "uci" as dialect,):
                self.introduce(dialect)
            case ("isready",):
                self.say("readyok")
            case ("setoption", name, value):
                self.set_option(name, value)
            case ("newgame",):
                self.game = Game(self.variant) if self.variant else None
            case ("position", fen, moves):
                self.game = None  # so that a refused position is not answered with another's move
                self.play(Game(self.variant or self.find_variant(), fen), moves)
            case ("moves", moves) if self.game:
                game, self.game = self.game, None
                self.play(game, moves)
            case ("go", numbers, searchmoves, until_stopped):
                self.release_answer()
                self.held_answer = f"bestmove {self.think(numbers, searchmoves)}"
                if not until_stopped:
                    self.release_answer()
            case ("stop",):
                self.release_answer()
            case ("query", topic):
                self.say(f"response {self.answer(topic.lower())}".rstrip())
            case ("malformed", verb, problem):
                self.complain(problem)
                if (verb := verb.lower()) in ("position", "moves"):
                    self.game = None
                elif verb in ("go", "query"):
                    self.say("bestmove (none)" if verb == "go" else "response error")

    def introduce(self, dialect: str) -> None:
        self.say(f"id name {self.name}")
        if self.author:
            self.say(f"id author {self.author}")
        choices = " ".join(f"var {name}" for name in variants())
        self.say(f"option name Variant type combo default {Variant().name} {choices}")
        self.say("option name VariantFile type string default <empty>")
        self.say("option name Seed type spin default 0 min 0 max 2147483647")
        self.say(f"{dialect}ok")

    def set_option(self, name: str, value: str) -> None:
        match name.lower():
            case "seed" if value.isdecimal() and len(value) < 20:
                random.seed(int(value))
                return
            case "variant" | "uci_variant" if value:
                self.variant_name = value
            case "variantfile":
                self.from_file = None if value in ("", "<empty>") else Variant.from_file(value)
            case _:
                self.complain(f"cannot set the option {name[:40]!r} to {value[:40]!r}")
                return
        # A variant may be named before the file that defines it.
        self.variant = self.game = None
        self.variant = self.find_variant()
        self.game = Game(self.variant)

    def find_variant(self) -> Variant:
        name = self.variant_name
        if self.from_file and (not name or self.from_file.answers_to(name)):
            return self.from_file
        return Variant(name) if name else Variant()

    def play(self, game: Game, moves: list[str]) -> None:
        for move in moves:
            game.play(move)
        self.game = game

    def think(self, go: dict[str, int], searchmoves: list[str]) -> str:
        if not self.game or self.game.over:
            return "(none)"
        legal = self.game.legal_moves()
        wanted = {move.lower() for move in searchmoves}
        limits = Limits(
            moves=[move for move in legal if move in wanted] or legal,
            seconds=_seconds_for_move(go, "p1" if self.game.position.side == "x" else "p2"),
            nodes=go.get("nodes"), depth=go.get("depth", 2 * go["mate"] if "mate" in go else None))
        try:
            return self.choose(self.game.copy(), limits)
        except RulesError as error:
            # The chooser's own mistake must not pass for bad input, and leave `go` unanswered.
            raise RuntimeError(f"the function that chooses moves failed: {error}") from error

    def release_answer(self) -> None:
        if self.held_answer:
            self.say(self.held_answer)
            self.held_answer = ""

    def answer(self, topic: str) -> str:
        if not (game := self.game):
            return "error"
        return {"p1turn": str(game.position.side == "x").lower(),
                "gameover": str(game.over).lower(), "result": game.result, "reason": game.reason,
                "fen": game.position.fen, "moves": " ".join(game.legal_moves())}.get(topic, "error")


def run_engine(choose: Chooser, name: str = "Python bot", author: str = "") -> None:
    """Speak the protocol on standard input and output until `quit`, asking `choose` for moves.

    `choose` gets its own copy of a game that is not over. What it prints goes to standard error.
    """
    session = _Session(choose, name, author, sys.stdout)
    with redirect_stdout(sys.stderr):
        for line, whole in _lines(sys.stdin.buffer):
            if not session.hear(line, whole):
                break
    session.release_answer()
