import os
import signal
import sqlite3
import subprocess
import time
from contextlib import closing

from installed import EXAMPLES, PREFIX, InstalledTest

# The names would be mangled by a shell, or by parallel, that read them.
EVENT = ["-event", "long test", "-srand", "7", "-rounds", "6", "-variant", "tiaojiaqi,wuzifei",
         "-engine", "name=深 $HOME {}", "depth=3", "-engine", "name=it's; shallow", "depth=1",
         "-each", "cmd=tiaojia", "option.Hash=1"]

# Stands before the arena on the PATH. It holds shard 2 after one game, and tells its process id.
HOLD_SHARD = f"""#!/bin/bash
[[ $* == *'-shard 2/3'* ]] || exec {PREFIX}/bin/tiaojia-arena "$@"
exec {PREFIX}/bin/tiaojia-arena "$@" -wait 60000 > >(
  trap '' TERM
  while read -r line; do
    echo "$line"
    [[ $line != *'Finished game'* ]] || ln -s $$ "$HELD_PID"
  done)
"""
# Stands for ssh. The job runs in a session of its own, so no signal from here reaches it.
FAR_SHELL = """#!/bin/bash
shift
[[ $1 != -- ]] || shift
exec setsid --wait bash -c "$*"
"""


def kill_arena(script, arena):
    os.kill(arena, signal.SIGKILL)


def stop_script(script, arena):
    os.kill(script, signal.SIGTERM)


def stop_both(script, arena):
    os.kill(arena, signal.SIGTERM)
    os.killpg(script, signal.SIGTERM)


class Shards(InstalledTest):
    def setUp(self):
        super().setUp()
        self.environment["PARALLEL_HOME"] = str(self.folder)
        self.call("tiaojia-arena", "run", *EVENT, "-db", "whole.db")
        self.whole = self.games("whole.db")
        self.assertEqual(len(self.whole), 24)

    def run_and_interrupt_shard_2(self, interrupt, *command):
        shim = self.folder / "shim/tiaojia-arena"
        shim.parent.mkdir(exist_ok=True)
        shim.write_text(HOLD_SHARD)
        shim.chmod(0o755)
        held = self.folder / "held"
        scratch = self.folder / "scratch"
        scratch.mkdir(exist_ok=True)
        environment = self.environment | {"PATH": f"{shim.parent}:{self.environment['PATH']}",
                                          "HELD_PID": str(held), "TMPDIR": str(scratch)}
        with subprocess.Popen(command, cwd=self.folder, env=environment, text=True,
                              start_new_session=True,
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as script:
            while not held.is_symlink() and script.poll() is None:
                time.sleep(0.05)
            if not held.is_symlink():
                self.fail(f"The script ended before shard 2 had a game:\n{script.stdout.read()}")
            interrupt(script.pid, int(held.readlink().name))
            output = script.communicate()[0]
        held.unlink()
        self.assertNotEqual(script.returncode, 0, output)
        self.assertNotIn(f"-db {scratch}", output)
        self.assertEqual(list(scratch.iterdir()), [])
        return output

    def timed_moves(self, database):
        """A game that was played again would have other times."""
        with closing(sqlite3.connect(self.folder / database)) as connection:
            return set(connection.execute("SELECT moves, stats FROM game_details"))

    def test_parallel_goes_on_with_a_killed_shard(self):
        command = [EXAMPLES / "cluster/parallel.sh", "2/:", "3", "the shards", *EVENT]
        self.assertIn("missing shard 2 of 3", self.run_and_interrupt_shard_2(kill_arena, *command))
        kept = self.timed_moves("the shards/partial-2.db")
        self.assertEqual(len(kept), 1)
        self.assertEqual(len(self.games("the shards/results.db")), 16)
        first = self.folder / "the shards/shard-1.db"
        before = first.read_bytes()

        self.assertNotIn("missing", self.call(*command))
        self.assertEqual(self.games("the shards/results.db"), self.whole)
        self.assertEqual(first.read_bytes(), before)
        self.assertLess(kept, self.timed_moves("the shards/results.db"))
        self.assertIn("another command", self.call(*command, "-maxmoves", "9", status=2))

    def test_parallel_brings_the_games_back_when_it_is_stopped(self):
        shell = self.folder / "far-shell"
        shell.write_text(FAR_SHELL)
        shell.chmod(0o755)
        self.environment |= {"PARALLEL_SSH": str(shell), "SHELL": "/bin/sh"}
        script, flags = EXAMPLES / "cluster/parallel.sh", ["3", "shards", *EVENT]
        for games, (hosts, interrupt) in enumerate(
                [("1/far", stop_script), ("1/:", stop_script), ("1/:", stop_both)], start=1):
            self.run_and_interrupt_shard_2(interrupt, script, hosts, *flags)
            kept = self.timed_moves("shards/partial-2.db")
            self.assertEqual(len(kept), games)
        self.call(script, "2/far", *flags)
        self.assertEqual(self.games("shards/results.db"), self.whole)
        self.assertLess(kept, self.timed_moves("shards/results.db"))
        self.assertEqual(sorted(path.name for path in (self.folder / "shards").iterdir()),
                         ["command", "results.db", "shard-1.db", "shard-2.db", "shard-3.db"])

    def test_parallel_shows_the_arenas_complaint_and_lets_it_be_mended(self):
        command = [EXAMPLES / "cluster/parallel.sh", ":", "2", "shards"]
        self.assertIn("-shard needs -event", self.call(*command, *EVENT[2:], status=1))
        self.call(*command, *EVENT)
        self.assertEqual(self.games("shards/results.db"), self.whole)

    def test_the_tasks_of_a_job_array_go_on_with_an_interrupted_shard(self):
        def task(index):
            return ["env", f"SLURM_ARRAY_TASK_ID={index}", EXAMPLES / "cluster/slurm.sh", "3",
                    "shards", *EVENT]

        def merge_and_list():
            self.call("tiaojia-arena", "merge", *self.folder.glob("shards/shard-*.db"))
            return self.call("tiaojia-arena", "list")

        self.call(*task(1))
        for games, interrupt in enumerate([stop_script, kill_arena, stop_both], start=1):
            self.assertIn("--array=2", self.run_and_interrupt_shard_2(interrupt, *task(2)))
            self.assertEqual(list(self.folder.glob("shards/*.db?*")), [])
            kept = self.timed_moves("shards/shard-2.db")
            self.assertEqual(len(kept), games)
        self.call(*task(3))
        self.assertIn("unfinished shard 2 of 3", merge_and_list())
        self.call(*task(2))
        self.assertNotIn("shard", merge_and_list())
        self.assertLess(kept, self.timed_moves("results.db"))
        self.assertEqual(self.games("results.db"), self.whole)
