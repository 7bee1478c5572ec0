"""pip, in an empty virtual environment. The Python that runs this supplies pip itself."""

import os
import re
import subprocess
import sysconfig
import tempfile
import unittest
import venv
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]


class Environment:
    def __init__(self, folder):
        self.folder = Path(folder)
        self.prefix = self.folder / "venv"
        venv.create(self.prefix, symlinks=True)

    def shell(self, commands):
        return subprocess.run(["bash", "-euo", "pipefail", "-c", commands], cwd=self.folder,
                              env={"PATH": f"{self.prefix}/bin:/usr/bin:/bin"},
                              capture_output=True, text=True)

    def install(self, *definitions):
        # With the native preset's flags and layout, ccache can reuse that build's objects.
        definitions += ("TIAOJIA_NATIVE=ON", "TIAOJIA_WERROR=ON")
        # pip and its build requirements are lent for the build alone, so nothing is downloaded.
        lent = {"PATH": "/usr/bin:/bin", "PYTHONPATH": sysconfig.get_path("purelib"),
                "CC": "cc", "CXX": "c++",
                "TMPDIR": str(self.folder), "CCACHE_BASEDIR": str(self.folder),
                "CMAKE_BUILD_PARALLEL_LEVEL": str(os.cpu_count())}
        return subprocess.run(
            [self.prefix / "bin/python", "-m", "pip", "install", "--no-index", "--no-cache-dir",
             "--no-build-isolation", "-Cbuild-dir=build",
             *(f"-Ccmake.define.{definition}" for definition in definitions),
             f"git+{SOURCE.as_uri()}"],
            cwd=self.folder, env=os.environ | lent, capture_output=True, text=True)


class Installed(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.environment = Environment(cls.enterClassContext(tempfile.TemporaryDirectory()))
        done = cls.environment.install()
        assert done.returncode == 0, done.stdout + done.stderr

    def output_of(self, commands):
        done = self.environment.shell(commands)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        return done.stdout

    def test_the_first_example_of_the_readme_runs(self):
        example = re.search(r"```sh test\n(.*?)```", (SOURCE / "README.md").read_text(), re.DOTALL)
        self.assertIn("bestmove", self.output_of(example[1]))

    def test_the_module_has_the_version_of_the_package_and_the_programs(self):
        versions = self.output_of(
            "python -c 'import tiaojia; print(tiaojia.__version__)'\n"
            "python -c 'from importlib.metadata import version; print(version(\"tiaojia\"))'\n"
            "tiaojia --version; tiaojia-arena --version").splitlines()
        self.assertEqual(versions[1:], [name + versions[0]
                                        for name in ("", "tiaojia ", "tiaojia-arena ")])

    def test_the_module_is_typed(self):
        [package] = self.environment.prefix.glob("lib/python*/site-packages/tiaojia")
        self.assertLessEqual({"py.typed", "_core.pyi"}, {path.name for path in package.iterdir()})

    def test_nothing_else_is_put_among_the_modules(self):
        [modules] = self.environment.prefix.glob("lib/python*/site-packages")
        self.assertEqual([path.name for path in modules.iterdir() if path.suffix != ".dist-info"],
                         ["tiaojia"])

    def test_an_example_bot_plays_with_the_module(self):
        self.assertIn('"state":"finished"', self.output_of(
            "tiaojia-arena run -engine cmd=venv/share/tiaojia/mcts_bot.py -engine cmd=tiaojia"
            " -each nodes=10 -maxmoves 10 -json"))


class Refused(unittest.TestCase):
    def test_missing_libraries_are_named_with_their_packages(self):
        environment = Environment(self.enterContext(tempfile.TemporaryDirectory()))
        done = environment.install("CMAKE_DISABLE_FIND_PACKAGE_LibArchive=ON",
                                   "CMAKE_DISABLE_FIND_PACKAGE_SQLiteCpp=ON")
        self.assertNotEqual(done.returncode, 0)
        self.assertIn("sudo apt install libarchive-dev libsqlitecpp-dev\n", done.stderr)
