"""The UGI engine that plays. It need know no more than docs/writing-a-bot.md asks."""

import random
import re
import signal
import subprocess
import time
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from . import Failure
from .lines import LineReader
from .rules import Position, Variant, position_command

_SECONDS_TO_ANSWER = 20
_SECONDS_TO_STOP = 2
_SECONDS_TO_QUIT = 0.5
VARIANT_OPTIONS = ("variant", "uci_variant", "variantfile")


@dataclass
class BotSettings:
    command: list[str]
    name: str = ""
    send_moves: bool = False
    options: dict[str, str] = field(default_factory=dict)  # by their names in lower case


@dataclass(frozen=True)
class Option:
    name: str
    type: str
    default: str
    bounds: list[str]
    choices: list[str]


def _parse_option(line: str) -> Option:
    name, _, rest = line.removeprefix("option name ").partition(" type ")
    kind, *pieces = re.split(r"\s+(default|min|max|var)\b", rest)
    pairs = [(key, value.strip()) for key, value in zip(pieces[::2], pieces[1::2])]
    return Option(name, kind, dict(pairs).get("default", ""),
                  [value for key, value in pairs if key in ("min", "max")],
                  [value for key, value in pairs if key == "var"])


class Bot:
    """Its process is started when it is needed, so a bot that has failed gets another chance."""

    def __init__(self, settings: BotSettings, variant: Variant) -> None:
        self.settings, self._variant = settings, variant
        self.name = settings.name or Path(settings.command[0]).name
        self.options: dict[str, Option] = {}
        self.search: LineReader | None = None  # its output, while it owes a `bestmove`
        self.complaint = ""  # the last error that it reported in this search
        self._process: subprocess.Popen[bytes] | None = None
        self._output = LineReader(-1)
        self._new_game = True

    def start(self) -> None:
        if self._process:
            return
        try:
            self._process = subprocess.Popen(self.settings.command, bufsize=0,
                                             stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        except OSError as error:
            raise Failure(f"cannot run {self.settings.command[0]}: {error.strerror}") from None
        assert self._process.stdout
        self._output, self._new_game = LineReader(self._process.stdout.fileno()), True
        try:
            for line in self._exchange("ugi", "ugiok"):
                if line.startswith("id name ") and not self.settings.name:
                    self.name = line.removeprefix("id name ")
                elif line.startswith("option name "):
                    option = _parse_option(line)
                    self.options[option.name.lower()] = option
            self._set_options(self._variant_options() | self.settings.options)
        except Failure:
            self.close()
            raise

    def close(self) -> None:
        if process := self._process:
            self._send("quit")
            with suppress(subprocess.TimeoutExpired):
                process.wait(_SECONDS_TO_QUIT)
            process.kill()
            process.wait()
        self._process = self.search = None

    def new_game(self) -> None:
        self._new_game = True

    def set_option(self, name: str, value: str) -> None:
        self.stop()
        self.start()
        self._set_options({name: value})
        if self.options[name].type != "button":
            self.settings.options[name] = value

    def go(self, position: Position, limits: str) -> None:
        self.start()
        if self._new_game:
            if "seed" in self.options and "seed" not in self.settings.options:
                self._send(f"setoption name {self.options['seed'].name} value {self._seed()}")
            self._send("uginewgame")
            self._new_game = False
        self._exchange("isready", "readyok")
        if self.settings.send_moves:
            self._send(position_command(position.fen, ()))
            self._send(f"go {limits} searchmoves {' '.join(position.legal_moves)}")
        else:
            self._send(position_command(position.root, position.moves))
            self._send(f"go {limits}")
        self.search, self.complaint = self._output, ""

    def read(self, seconds: float = 0) -> str | None:
        try:
            line = self._output.read(seconds)
        except EOFError:
            raise Failure(f"{self.name} {self._fate()}") from None
        if line and line.startswith("info string error"):
            self.complaint = line.removeprefix("info string error").lstrip(": ")
        elif line and line.split()[0] == "bestmove":
            self.search = None
        return line

    def hurry(self) -> None:
        if self.search:
            self._send("stop")

    def stop(self) -> None:
        """Ends the search and drops its move. A bot need not know `stop`, so it may be ended."""
        self.hurry()
        deadline = time.monotonic() + _SECONDS_TO_STOP
        with suppress(Failure):
            while self.search and time.monotonic() < deadline:
                self.read(deadline - time.monotonic())
        if self.search:
            self.close()

    def _variant_options(self) -> dict[str, str]:
        name, file = self._variant.name, self._variant.file
        wanted = {"variantfile": file} if file and "variantfile" in self.options else {}
        for key in ("variant", "uci_variant"):
            if option := self.options.get(key):
                known = wanted or not option.choices or name in option.choices
                if not known and key not in self.settings.options:
                    raise Failure(f"{self.name} does not play {name}")
                return wanted | {key: name}
        return wanted

    def _set_options(self, values: dict[str, str]) -> None:
        for name, value in values.items():
            if not (option := self.options.get(name)):
                known = ", ".join(option.name for option in self.options.values())
                raise Failure(f"{self.name} has no option {name}; it has {known or 'none'}")
            self._send(f"setoption name {option.name}"
                       + ("" if option.type == "button" else f" value {value}"))
        self.complaint = ""
        self._exchange("isready", "readyok")
        if self.complaint:
            raise Failure(f"{self.name} refuses an option: {self.complaint}")

    def _seed(self) -> int:
        bounds = [int(bound) for bound in self.options["seed"].bounds if bound.isdecimal()]
        return random.randint(*sorted(bounds if len(bounds) == 2 else [1, 2**31 - 1]))

    def _send(self, line: str) -> None:
        assert self._process and self._process.stdin
        # If it has ended, the next read says so.
        with suppress(BrokenPipeError):
            self._process.stdin.write(f"{line}\n".encode(errors="surrogateescape"))

    def _exchange(self, command: str, answer: str) -> list[str]:
        """Gives the `id` and `option` lines that come before the answer."""
        self._send(command)
        lines: list[str] = []
        deadline = time.monotonic() + _SECONDS_TO_ANSWER
        while (seconds := deadline - time.monotonic()) > 0:
            line = self.read(seconds)
            if line == answer:
                return lines
            if line and line.startswith(("id ", "option ")):
                lines.append(line)
        self.close()
        raise Failure(f"{self.name} did not answer {command} with {answer} "
                      f"in {_SECONDS_TO_ANSWER} seconds")

    def _fate(self) -> str:
        assert self._process
        process = self._process
        with suppress(subprocess.TimeoutExpired):
            process.wait(_SECONDS_TO_STOP)
        status = process.poll()
        self.close()
        if status is None:
            return "closed its output"
        if status < 0:
            return f"crashed ({signal.strsignal(-status)})"
        return f"exited with status {status}"
