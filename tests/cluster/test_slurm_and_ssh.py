import json
import os
import random
import shlex
import shutil
import signal
import sqlite3
import subprocess
import tempfile
import unittest
from contextlib import closing, suppress
from pathlib import Path

from servers import MOCK, NODES, Servers, call, wait_until

GAMES = "-event e -srand 1 -variant wulu -openings random -maxmoves 8 winner=material".split()
SPRT = ["run", *GAMES, *"-json -sprt elo0=0 elo1=40 -each cmd=./engine depth=1".split(),
        *"-engine name=new arg=style=greedy -engine name=old".split()]
TUNING = ["tune", *GAMES, *"-json -engine cmd=./engine arg=best=20 depth=1".split(),
          *"-param P1=0..100 -rounds 60 -resign movecount=1 score=500".split()]
# Its engines hang after their trials, so an engine that is gone has been ended.
ENDLESS = ["run", *GAMES, *"-rounds 9 -each cmd=./engine depth=1 timeout=600".split(),
           *"arg=fault=hang arg=at=2 -engine name=a -engine name=b".split()]
SALLOC = ["salloc", "--quiet", f"--nodes={len(NODES)}", "--exclusive"]


def setUpModule():
    global servers, project
    scratch = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
    unittest.addModuleCleanup(scratch.cleanup)
    servers = Servers(Path(scratch.name))
    unittest.addModuleCleanup(servers.stop)
    project = servers.folder / "project"
    project.mkdir()
    (servers.home / ".bashrc").write_text("printf 'Welcome to the far host'\n")
    # This host shares no folder of the project.
    hide = f'mount -t tmpfs none {project} && exec "$@"'
    servers.start_sshd("far", "127.0.0.1", ["unshare", "--mount", "sh", "-c", hide, "sh"])
    servers.start_slurm()


def processes(*words):
    """Those in these namespaces whose program and first arguments have these names."""
    found = []
    for entry in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            command = (entry / "cmdline").read_text().split("\0")
            if [Path(word).name for word in command[:len(words)]] == list(words) and (
                    (entry / "comm").read_text() != "engine-reaper\n"):
                found.append(int(entry.name))
    return found


class Cluster(unittest.TestCase):
    def setUp(self):
        self.folder = Path(tempfile.mkdtemp(dir=project))
        shutil.copy(MOCK, self.folder / "engine")

    def start(self, *command):
        with (self.folder / "out").open("w") as out, (self.folder / "err").open("w") as err:
            run = subprocess.Popen(command, cwd=self.folder, stdin=subprocess.DEVNULL, stdout=out,
                                   stderr=err)
        self.addCleanup(run.wait)
        self.addCleanup(run.kill)
        return run

    def text(self, name):
        return (self.folder / name).read_text()

    def finish(self, run):
        self.assertEqual(run.wait(100), 0, self.text("err"))
        return json.loads(self.text("out").splitlines()[-1])

    def query(self, sql, database="results.db"):
        with closing(sqlite3.connect(self.folder / database)) as connection:
            return connection.execute(sql).fetchall()

    def hosts(self):
        return [host for host, in self.query("SELECT DISTINCT host FROM game_hosts ORDER BY 1")]

    def play_alone(self, event):
        return self.finish(self.start("tiaojia-arena", *event, "-db", "alone.db"))

    def play_with_a_kill(self, *command):
        run = self.start(*command, "-wait", "40")
        chance = random.Random(1)
        games = chance.randrange(2, 20)
        wait_until(lambda: self.text("out").count("\n") >= games or run.poll() is not None)
        self.assertIsNone(run.poll(), self.text("err"))
        os.kill(chance.choice(processes("tiaojia-arena", "worker")), signal.SIGKILL)
        result = self.finish(run)
        self.assertIn("failed, and is tried again", self.text("err"))
        self.assertEqual(self.query("SELECT pair FROM games JOIN game_hosts ON game = id "
                                    "GROUP BY pair HAVING count(DISTINCT host) > 1"), [])
        return result

    def test_an_sprt_through_srun_ends_as_on_one_machine(self):
        alone = self.play_alone(SPRT)
        result = self.play_with_a_kill(*SALLOC, "tiaojia-arena", *SPRT, "-worker", "slurm")
        self.assertEqual(alone["sprt"]["decision"], "H1")
        self.assertEqual(result["sprt"], alone["sprt"])
        counted = f"SELECT * FROM results WHERE game <= {alone['games']} ORDER BY game"
        self.assertEqual(self.query(counted), self.query(counted, "alone.db"))
        self.assertEqual(self.hosts(), NODES)

    def test_a_tuning_through_sshd_ends_as_on_one_machine(self):
        self.play_alone(TUNING)
        self.play_with_a_kill("tiaojia-arena", *TUNING, "-worker", "ssh=far", "slots=3")
        games = ("SELECT r.*, t.value FROM results r JOIN games g ON g.number = r.game "
                 "JOIN game_tags t ON t.game = g.id ORDER BY r.game, t.place")
        self.assertEqual(len(self.query(games)), 240)
        self.assertEqual(self.query(games), self.query(games, "alone.db"))
        self.assertEqual(self.hosts(), ["far"])

    def start_endless_job(self, script):
        """Returns once two nodes with two slots, and the far host with one, are all in games."""
        arena = shlex.join(["tiaojia-arena", *ENDLESS, "-worker", "slurm", "-worker", "ssh=far",
                            "slots=1"])
        self.start("sbatch", f"--nodes={len(NODES)}", "--exclusive", "--output=job", "--wrap",
                   script.format(arena=arena)).wait()
        self.addCleanup(call, "scancel", "--user=tester")
        wait_until(lambda: (self.folder / "job").exists() and
                   self.text("job").count("Started game") == 5)
        self.assertEqual(len(processes("engine")), 10)

    def expect_no_engine(self):
        # Less than the workers' own timeout, which is the last resort.
        wait_until(lambda: not processes("engine") and not processes("tiaojia-arena"), 20)

    def test_a_killed_coordinator_leaves_no_engine(self):
        self.start_endless_job("{arena}; sleep 600")
        os.kill(*processes("tiaojia-arena", "run"), signal.SIGKILL)
        self.expect_no_engine()

    def test_the_end_of_the_job_leaves_no_engine_and_no_forfeit(self):
        self.start_endless_job("exec {arena}")
        # A time limit sends the same signals, but only after a minute.
        call("scancel", "--user=tester")
        self.expect_no_engine()
        self.assertIn("resume -db results.db -event e -worker slurm", self.text("job"))
        self.assertEqual(self.query("SELECT * FROM results"), [])
