"""What the engine says about a game, and the flags that set one up."""

import os
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

BIN = Path(os.environ["TIAOJIA_BUILD"]) / "bin"
SECONDS_TO_WAIT = 60


def scripted(*moves: str) -> list[str]:
    script = Path(__file__).with_name("scripted_bot.py")
    return ["--engine", f"cmd={sys.executable}", "sendmoves=true", f"arg={script}",
            *(f"arg={move}" for move in moves)]


def logged_engine() -> list[str]:
    """Our engine, with its input kept in the file `heard` and its output in `said`."""
    return ["--engine", "cmd=sh", "arg=-c", 'arg=tee heard | "$0" | tee said', f"arg={BIN}/tiaojia"]


def ask(variant: list[str], moves: list[str], command: str) -> str:
    """The engine's last line in answer to a command."""
    output = subprocess.run(
        [str(BIN / "tiaojia"), *variant], text=True, capture_output=True, check=True,
        input=f"position startpos moves {' '.join(moves)}\n{command}\n").stdout
    assert "error" not in output, output
    return output.splitlines()[-1].partition(" ")[2]


def stones(variant: list[str], moves: list[str]) -> dict[str, str]:
    board = ask(variant, moves, "query fen").split()[0]
    rows = re.sub(r"\d", lambda run: "-" * int(run[0]), board).split("/")
    return {file + str(rank): cell for rank, row in enumerate(reversed(rows), 1)
            for file, cell in zip("abcdefghi", row) if cell != "-"}


class InFolder(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="my 棋 ")))

    def variant(self, base: str, start: str) -> list[str]:
        file = self.folder / "it's mine.toml"
        # XBoard has a variant of this name.
        file.write_text(f'name = "giveaway"\nbase = "{base}"\nstart = "{start}"\n')
        return ["--variant-file", str(file)]
