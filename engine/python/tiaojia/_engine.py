"""Turns a function that chooses a move into a UGI and UCI engine."""

import os
import random
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, redirect_stdout
from typing import Any, TextIO

from ._core import Game, RulesError, Variant, parse_line, variants
from ._input import MAX_LINE_MIB, Input, Line
from ._limits import Client, Limits
from ._options import Option

_MOVES_TO_PLAN_FOR = 30
_RESERVE_MS = 20  # for the pipes and the interpreter
_SECONDS_BETWEEN_LOOKS = 0.001
_OWN_OPTIONS = ("variant", "uci_variant", "variantfile", "seed")

Chooser = Callable[[Game, Limits], str]
Preparer = Callable[[Variant, Mapping[str, Any]], object]


def _seconds_for_move(go: dict[str, int], player: str) -> float | None:
    allowed: list[float] = []
    if "movetime" in go:
        allowed.append(0.9 * go["movetime"] - _RESERVE_MS)
    if (clock := go.get(f"{player}time")) is not None:
        share = clock / max(go.get("movestogo", 0) or _MOVES_TO_PLAN_FOR, 1)
        allowed.append(min(share + go.get(f"{player}inc", 0) / 2, clock / 2 - _RESERVE_MS))
    return max(min(allowed), 0) / 1000 if allowed else None


@contextmanager
def _as_own_mistake(culprit: str) -> Iterator[None]:
    """The bot's own mistake must not pass for bad input, and leave a command unanswered."""
    try:
        yield
    except RulesError as error:
        raise RuntimeError(f"{culprit} failed: {error}") from error


def _by_lower_name(options: Iterable[Option]) -> dict[str, Option]:
    named: dict[str, Option] = {}
    for option in options:
        if option.name.lower() in (*named, *_OWN_OPTIONS):
            raise ValueError(f"there is already an option {option.name}")
        named[option.name.lower()] = option
    return named


class _Listener(Client):
    """Attends to the input during one search, whenever the search asks whether to stop."""

    def __init__(self, session: "_Session", endless: bool) -> None:
        self.session, self.endless = session, endless
        self.stopped = self.answered = False
        self.next_look = 0.0
        self.process = os.getpid()  # a forked child must leave the pipes alone
        self.lock = threading.Lock()  # for a bot's threads

    def wants_answer(self) -> bool:
        if not self.stopped and time.monotonic() >= self.next_look and os.getpid() == self.process:
            with self.lock:
                self.stopped = self.stopped or self.hears_stop()
                self.next_look = time.monotonic() + _SECONDS_BETWEEN_LOOKS
        return self.stopped

    def hears_stop(self) -> bool:
        lines = self.session.input
        lines.look_ahead()
        while lines.waiting and lines.waiting[0].verb in ("", "isready", "query"):
            self.session.hear(lines.waiting.popleft())
        if self.endless and (lines.waiting or lines.ended):
            return True
        return any(line.verb in ("stop", "quit") for line in lines.waiting)

    def tell(self, info: str) -> None:
        if os.getpid() == self.process:
            with self.lock:
                if not self.answered:
                    self.session.say(f"info {info}")

    def mate_distance(self, plies: int) -> int:
        moves = (plies + 1) // 2 if plies > 0 else -max(-plies // 2, 1)
        return moves if self.session.dialect == "uci" else plies

    def finish(self) -> None:
        with self.lock:
            self.stopped = self.answered = True


class _Session:
    def __init__(self, choose: Chooser, name: str, author: str, options: Iterable[Option],
                 prepare: Preparer | None, output: TextIO) -> None:
        self.choose, self.name, self.author, self.prepare = choose, name, author, prepare
        self.input, self.output = Input(sys.stdin.buffer), output
        self.dialect = "ugi"
        self.options = _by_lower_name(options)
        self.settings = {option.name: option.default for option in self.options.values()}
        self.prepared_for: object = None
        self.variant_name = ""
        self.from_file: Variant | None = None
        self.variant: Variant | None = Variant()
        self.game: Game | None = Game(self.variant)
        self.held_answer = self.held_complaint = ""
        self.position_line = ""  # what gave the game as it stands, if more moves may follow

    def say(self, line: str) -> None:
        print(line, file=self.output, flush=True)

    def complain(self, problem: object) -> None:
        self.say(f"info string error: {problem}")

    def hear(self, heard: Line) -> bool:
        """False after `quit`."""
        line, whole = heard.text, heard.whole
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
            command = ("malformed", verb, f"a line may have at most {MAX_LINE_MIB} MiB")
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
        if self.held_complaint and command[:1] not in [("setoption",), ()]:
            self.complain(self.held_complaint)
            self.held_complaint = ""
        match command:
            case ("ugi" | "uci" as dialect,):
                self.introduce(dialect)
            case ("isready",):
                self.get_ready()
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
                self.held_answer = f"bestmove {self.think(numbers, searchmoves, until_stopped)}"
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
        self.dialect = dialect
        self.say(f"id name {self.name}")
        if self.author:
            self.say(f"id author {self.author}")
        choices = " ".join(f"var {name}" for name in variants())
        self.say(f"option name Variant type combo default {Variant().name} {choices}")
        self.say("option name VariantFile type string default <empty>")
        self.say("option name Seed type spin default 0 min 0 max 2147483647")
        for option in self.options.values():
            self.say(option.declaration())
        self.say(f"{dialect}ok")

    def set_option(self, name: str, value: str) -> None:
        refusal = f"cannot set the option {name[:40]!r} to {value[:40]!r}"
        match name.lower():
            case declared if option := self.options.get(declared):
                try:
                    self.settings[option.name] = option.read(value)
                except ValueError as error:
                    self.complain(f"{refusal}: {error}")
                return
            case "seed" if value.isdecimal() and len(value) < 20:
                random.seed(int(value))
                return
            case "variant" | "uci_variant" if value:
                self.variant_name = value
            case "variantfile":
                self.from_file = None if value in ("", "<empty>") else Variant.from_file(value)
            case _:
                self.complain(refusal)
                return
        try:
            variant = self.find_variant()
        except RulesError as error:
            # A variant may be named before the file that defines it.
            self.variant = self.game = None
            self.held_complaint = str(error)
            return
        self.held_complaint = ""
        if variant != self.variant:
            self.variant, self.game = variant, Game(variant)

    def find_variant(self) -> Variant:
        name = self.variant_name
        if self.from_file and (not name or self.from_file.answers_to(name)):
            return self.from_file
        return Variant(name) if name else Variant()

    def play(self, game: Game, moves: list[str]) -> None:
        for move in moves:
            game.play(move)
        self.game = game

    def get_ready(self) -> None:
        if not self.prepare or not self.variant:
            return
        # Clients set the same options again for each game.
        wanted = self.variant, dict(self.settings)
        if wanted != self.prepared_for:
            with _as_own_mistake("the function that prepares"):
                self.prepare(self.variant, dict(self.settings))
            self.prepared_for = wanted

    def think(self, go: dict[str, int], searchmoves: list[str], until_stopped: bool) -> str:
        if not self.game or self.game.over:
            return "(none)"
        legal = self.game.legal_moves()
        wanted = {move.lower() for move in searchmoves}
        for unknown in sorted(wanted.difference(legal)):
            self.complain(f"searchmoves: illegal move {unknown[:40]!r}")
        seconds = _seconds_for_move(go, "p1" if self.game.position.side == "x" else "p2")
        nodes, depth = go.get("nodes"), go.get("depth", 2 * go["mate"] if "mate" in go else None)
        listener = _Listener(self, until_stopped or (seconds, nodes, depth) == (None, None, None))
        limits = Limits([move for move in legal if move in wanted] or legal, seconds, nodes, depth,
                        dict(self.settings), _client=listener)
        self.get_ready()
        with _as_own_mistake("the function that chooses moves"):
            move = self.choose(self.game.copy(), limits)
        listener.finish()
        # As one word, so that the first word of a sentence cannot pass for the move.
        return "_".join(str(move).split())

    def release_answer(self) -> None:
        if self.held_answer:
            self.say(self.held_answer)
            self.held_answer = ""

    def answer(self, topic: str) -> str:
        if not (game := self.game):
            return "error"
        if topic == "rules":
            return game.variant.rules.replace("\n", " ")
        return {"p1turn": str(game.position.side == "x").lower(),
                "gameover": str(game.over).lower(), "result": game.result, "reason": game.reason,
                "fen": game.position.fen, "moves": " ".join(game.legal_moves())}.get(topic, "error")


def run_engine(choose: Chooser, name: str = "Python bot", author: str = "", *,
               options: Iterable[Option] = (), prepare: Preparer | None = None) -> None:
    """Speak the protocol on standard input and output until `quit`, asking `choose` for moves.

    `choose` gets its own copy of a game that is not over. What it prints goes to standard error.
    `prepare(variant, options)` is for slow work such as loading a network. It is called before
    the first `readyok` or search, and again once the variant or an option has changed.
    """
    session = _Session(choose, name, author, options, prepare, sys.stdout)
    with redirect_stdout(sys.stderr):
        for line in session.input:
            if not session.hear(line):
                break
    session.release_answer()
