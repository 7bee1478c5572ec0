import os
import signal
import subprocess

from installed import EXAMPLES, PREFIX, InstalledTest

# The names would be mangled by a shell, or by parallel, that read them.
EVENT = ["-event", "long test", "-srand", "7", "-rounds", "6", "-variant", "tiaojiaqi,wuzifei",
         "-engine", "name=深 $HOME {}", "depth=3", "-engine", "name=it's; shallow", "depth=1",
         "-each", "cmd=tiaojia", "option.Hash=1"]

# Stands before the arena on the PATH. It holds shard 2 after one game, and tells its process id.
HOLD_SHARD = f"""#!/bin/bash
[[ $* == *'-shard 2/3'* ]] || exec {PREFIX}/bin/tiaojia-arena "$@"
exec {PREFIX}/bin/tiaojia-arena "$@" -wait 60000 > >(
  grep -qm1 'Finished game' && echo $$ >"$HELD_PID"; cat >/dev/null)
"""


class Shards(InstalledTest):
    def setUp(self):
        super().setUp()
        self.environment["PARALLEL_HOME"] = str(self.folder)
        self.call("tiaojia-arena", "run", *EVENT, "-db", "whole.db")
        self.whole = self.games("whole.db")
        self.assertEqual(len(self.whole), 24)

    def run_and_kill_shard_2(self, *command):
        shim = self.folder / "shim/tiaojia-arena"
        shim.parent.mkdir()
        shim.write_text(HOLD_SHARD)
        shim.chmod(0o755)
        held = self.folder / "held"
        os.mkfifo(held)
        environment = self.environment | {"PATH": f"{shim.parent}:{self.environment['PATH']}",
                                          "HELD_PID": str(held)}
        with subprocess.Popen(command, cwd=self.folder, env=environment, text=True,
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as script:
            os.kill(int(self.call("timeout", "120", "cat", held)), signal.SIGKILL)
            output = script.communicate()[0]
        self.assertNotEqual(script.returncode, 0, output)
        return output

    def test_parallel_plays_a_killed_shard_again(self):
        command = [EXAMPLES / "cluster/parallel.sh", "2/:", "3", "the shards", *EVENT]
        self.assertIn("missing shard 2 of 3", self.run_and_kill_shard_2(*command))
        self.assertEqual(len(self.games("the shards/results.db")), 16)
        first = self.folder / "the shards/shard-1.db"
        before = first.read_bytes()

        self.assertNotIn("missing", self.call(*command))
        self.assertEqual(self.games("the shards/results.db"), self.whole)
        self.assertEqual(first.read_bytes(), before)
        self.assertIn("another command", self.call(*command, "-maxmoves", "9", status=2))

    def test_parallel_shows_the_arenas_complaint_and_lets_it_be_mended(self):
        command = [EXAMPLES / "cluster/parallel.sh", ":", "2", "shards"]
        self.assertIn("-shard needs -event", self.call(*command, *EVENT[2:], status=1))
        self.call(*command, *EVENT)
        self.assertEqual(self.games("shards/results.db"), self.whole)

    def test_the_tasks_of_a_job_array_play_a_killed_shard_again(self):
        def task(index):
            return ["env", f"SLURM_ARRAY_TASK_ID={index}", EXAMPLES / "cluster/slurm.sh", "3",
                    "shards", *EVENT]

        def merge_and_list():
            self.call("tiaojia-arena", "merge", *self.folder.glob("shards/shard-*.db"))
            return self.call("tiaojia-arena", "list")

        self.call(*task(1))
        self.run_and_kill_shard_2(*task(2))
        self.call(*task(3))
        self.assertIn("missing shard 2 of 3", merge_and_list())
        self.call(*task(2))
        self.assertNotIn("missing", merge_and_list())
        self.assertEqual(self.games("results.db"), self.whole)
