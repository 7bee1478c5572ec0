"""The build in $TIAOJIA_BUILD, installed once under a new prefix, and tests that use only that."""

import atexit
import json
import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import unittest
from contextlib import closing
from pathlib import Path
from typing import Any

SOURCE = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ["TIAOJIA_BUILD"])
PREFIX = Path(tempfile.mkdtemp(prefix="tiaojia-prefix-"))
EXAMPLES = PREFIX / "share/tiaojia"
MODULES = PREFIX / f"lib/python3.{sys.version_info.minor}/site-packages"
FORFEITS = {"time", "illegal-move", "crash", "stall"}

atexit.register(shutil.rmtree, PREFIX)
subprocess.run(["cmake", "--install", BUILD, "--prefix", PREFIX], check=True,
               stdout=subprocess.DEVNULL)
sys.path.insert(0, str(MODULES))


class InstalledTest(unittest.TestCase):
    """Each test works in an empty folder, with the installed programs and module in reach."""

    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.environment = os.environ | {
            "PATH": f"{PREFIX}/bin:/usr/bin:/bin", "PYTHONPATH": str(MODULES),
            "CMAKE_PREFIX_PATH": str(PREFIX)}

    def call(self, *command: str | Path, text: str = "", status: int = 0) -> str:
        """The command's output; for a status other than 0, its error output too."""
        done = subprocess.run(command, cwd=self.folder, env=self.environment, input=text,
                              capture_output=True, text=True, timeout=600)
        self.assertEqual(done.returncode, status, f"{command}\n{done.stdout}{done.stderr}")
        return done.stdout + (done.stderr if status else "")

    def play(self, *flags: str) -> dict[str, Any]:
        """The result of an event, in which nobody may forfeit."""
        *games, result = map(json.loads,
                             self.call("tiaojia-arena", "run", "-json", *flags).splitlines())
        self.assertEqual([game for game in games if game["reason"] in FORFEITS], [])
        self.assertEqual(result["state"], "finished")
        return dict(result)

    def games(self, database: str) -> list[tuple[Any, ...]]:
        with closing(sqlite3.connect(self.folder / database)) as connection:
            return connection.execute("SELECT * FROM results ORDER BY event, game").fetchall()
