"""Opens XBoard with the variant's board, and with an adapter for each of its two engines."""

import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

from . import Failure, pictures
from .record import PIECE_TABLE
from .replies import plain
from .rules import Variant

_TERMINAL = 9  # a descriptor that carries our standard error past XBoard, which takes an engine's
_SECONDS_TO_END = 2
# XBoard calls each ply that the adapter takes back an illegal move, in the user's language.
_TAKEN_BACK = re.compile(rb'xboard: .*\W(S[a-i]\d|--)')

# The user's own settings are read first, so each one that would spoil a game is set here.
_SETTINGS = {
    # XBoard must not apply the rules of chess.
    "testLegality": "false", "ruleMoves": "0", "repeatsToDraw": "0", "materialDraws": "false",
    "usePolyglotBook": "false", "oneClickMove": "false",
    # It counts the plies that show captures, and cannot add them to an engine's line.
    "adjudicateLossThreshold": "0", "adjudicateDrawMoves": "0", "appendPV": "false",
    # Those plies must pass without a dialog or a pause, and an arrow would point at the last.
    "popupMoveErrors": "false", "flashCount": "0", "timeDelay": "0", "showThinking": "true",
    "highlightMoveWithArrow": "false",
    "showTargetSquares": "true", "highlightDragging": "true",
    # It cannot turn the picture of the board.
    "autoFlipView": "false", "flipView": "false",
    "useBoardTexture": "true", "trueColors": "true", "overrideLineGap": "0",
    # An adapter that is killed too soon would leave a hung bot running.
    "delayAfterQuit": "30",
    "startupMessage": "", "autoDisplayTags": "false", "saveSettingsOnExit": "false",
}


def find_xboard() -> str:
    # Debian keeps it in a folder that is not on every PATH.
    if found := shutil.which("xboard") or shutil.which("xboard", path="/usr/games"):
        return found
    raise Failure("XBoard is not installed. On Debian or Ubuntu: sudo apt install xboard")


def _engine_command(script: Path, adapter: list[str]) -> str:
    # XBoard's own splitting of a command is too simple for users' paths and options.
    script.write_bytes(os.fsencode(
        f"cd {shlex.quote(os.getcwd())} && exec {shlex.join(adapter)} 2>&{_TERMINAL}\n"))
    return f'sh "{script}"'


def _run(command: list[str]) -> int:
    os.dup2(sys.stderr.fileno(), _TERMINAL)
    with subprocess.Popen(command, stderr=subprocess.PIPE, pass_fds=[_TERMINAL]) as process:
        assert process.stderr
        try:
            for line in process.stderr:
                if not _TAKEN_BACK.match(line):
                    os.write(_TERMINAL, line)
        except KeyboardInterrupt:
            # XBoard may save the game as it ends, but it can also hang in its signal handler.
            process.terminate()
            with suppress(subprocess.TimeoutExpired, KeyboardInterrupt):
                process.wait(_SECONDS_TO_END)
            process.kill()
    return process.returncode if process.returncode >= 0 else 1


def launch(xboard: str, variant: Variant, adapters: list[list[str]], more_flags: list[str]) -> int:
    with tempfile.TemporaryDirectory(prefix="tiaojia-xboard.") as name:
        folder = Path(name)
        pictures.write_stones(folder)
        board = pictures.write_board(folder, variant)
        settings = _SETTINGS | {
            "firstChessProgram": _engine_command(folder / "first", adapters[0]),
            "secondChessProgram": _engine_command(folder / "second", adapters[-1]),
            "variant": "fairy", "pgnEventHeader": plain(variant.name),
            "boardWidth": variant.files, "boardHeight": variant.ranks,
            "pieceToCharTable": PIECE_TABLE,
            # XBoard makes any board as wide as eight squares of this size.
            "boardSize": min(80, max(64 * variant.files // variant.ranks, 21)),
            "pieceImageDirectory": folder, "liteBackTextureFile": board,
            "darkBackTextureFile": board,
            # Not even Save Settings Now may write all this to the user's ~/.xboardrc.
            "saveSettingsFile": folder / "xboardrc",
        }
        flags = [word for key, value in settings.items() for word in (f"-{key}", f"{{{value}}}")]
        return _run([xboard, *flags, *more_flags])
