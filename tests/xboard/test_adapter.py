"""Talks to the program as XBoard and a user at a terminal would, with no screen."""

import subprocess
import sys
import threading

from games import BIN, SECONDS_TO_WAIT, InFolder, logged_engine, scripted

PROGRAM = BIN / "tiaojia-xboard"


class Adapter(InFolder):
    def start(self, *flags):
        self.process = self.enterContext(subprocess.Popen(
            [PROGRAM, "--adapter", *flags], stdin=subprocess.PIPE, stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL, text=True, cwd=self.folder))
        watchdog = threading.Timer(SECONDS_TO_WAIT, self.process.kill)
        watchdog.start()
        self.addCleanup(watchdog.cancel)
        self.features = self.talk("protover 2", "new", until="feature done=1")

    def talk(self, *commands, until=None):
        """The answers up to one that starts as given, or else all that come before a pong."""
        print(*commands, *([] if until else ["ping 1"]), sep="\n", file=self.process.stdin,
              flush=True)
        answers = []
        for line in self.process.stdout:
            answers.append(line.strip())
            if line.startswith(until or "pong"):
                return answers if until else answers[:-1]
        self.fail(f"the adapter ended after {answers}")

    def heard(self):
        # Once tee has passed on a further line, it has written those before it.
        self.talk("option Hash=1")
        return (self.folder / "heard").read_text().splitlines()

    def test_a_bot_that_crashes_loses_and_is_started_again(self):
        self.start(*scripted("a1a2", "crash"))
        self.assertEqual(self.talk("usermove a1a2", until="tellusererror"),
                         ["1-0 {Black forfeits}", "tellusererror Scripted exited with status 1"])
        self.assertEqual(self.talk("new", "go", until="move"), ["move a1a2"])

    def test_a_bot_that_plays_an_illegal_move_loses(self):
        self.start(*scripted("a1b5"))
        message = "Scripted played the illegal move 'a1b5' in ooooo/5/5/5/xxxxx x 0"
        self.assertEqual(self.talk("go", until="tellusererror"),
                         ["0-1 {White forfeits}", f"tellusererror {message}"])

    def test_a_bot_that_does_not_stop_is_replaced(self):
        self.start(*scripted("a1a2", "hang"))
        self.talk("go", until="move")
        self.talk("go")
        self.assertEqual(self.talk("new", "go", until="move"), ["move a1a2"])

    def test_the_reason_why_an_engine_cannot_move_is_shown(self):
        self.start("--engine", "option.Strategy=perfect")
        self.assertRegex(self.talk("go", until="tellusererror")[-1], "could not move: .*table")

    def test_the_clocks_reach_the_engine_as_its_own_side(self):
        self.start(*logged_engine())
        self.talk("level 40 5 2", "sd 1", "time 1200", "otim 3400", "usermove a1a2", until="move")
        self.talk("st 3", "go", until="move")
        self.assertEqual([line for line in self.heard() if line.startswith("go")], [
            "go p2time 12000 p1time 34000 p1inc 2000 p2inc 2000 movestogo 40 depth 1",
            "go movetime 3000 depth 1"])

    def test_xboards_dialog_sets_the_engines_options(self):
        self.start(*logged_engine(), "option.skill=7")
        self.assertIn('feature option="Skill -spin 7 0 20"', self.features)
        self.assertRegex(self.talk("option Hash=0")[0], "refuses an option: Hash")
        self.assertEqual(self.talk("option Skill=3"), [])
        self.assertIn("setoption name Skill value 3", self.heard())

    def test_a_removed_piece_vanishes(self):
        self.start(*self.variant("wumaqi-remove", "3oo--/6-/xo5/6-/2x2-- x"), *scripted("c1c3"))
        self.assertEqual(self.talk("go", until="move @@@@"),
                         ["move c1c3", "move b3b4y", "move @@@@"])

    def test_a_blocked_lone_piece_passes_for_the_user(self):
        self.start(*self.variant("heshang", "oo3--/6-/7/oo4-/x1o2-- o"), *scripted("c1b1"))
        self.assertEqual(self.talk("go", until="move @@@@"), ["move c1b1", "move @@@@"])

    def test_the_side_that_starts_is_white_and_wins_as_white(self):
        self.start(*self.variant("wuhua", "5/5/ox3/5/2o2 o"), *scripted("c1c3"))
        self.assertRegex(self.talk("variant fairy")[0], "5x5.0_fairy 5/5/Ss3/5/2S2 w")
        self.assertEqual(self.talk("go", until="1-0")[-1], "1-0 {Black has no piece left}")

    def test_a_paused_bot_waits(self):
        self.start(*logged_engine())
        self.talk("sd 1", "pause", "go")
        self.assertNotIn("uginewgame", self.heard())
        self.talk("resume", until="move")

    def test_an_illegal_move_of_the_user_is_taken_back(self):
        self.start(*scripted("a1a2", "a5a4"))
        self.assertEqual(self.talk("usermove a1b3"), ["Illegal move"])
        self.assertEqual(self.talk("usermove a1a2", until="move"), ["move a5a4"])

    def test_a_loaded_game_can_go_on_from_before_an_illegal_move(self):
        self.start(*scripted("a1a2", "a5a4"))
        [complaint] = self.talk("force", "usermove a1a2", "usermove a5b3", "usermove a2a3")
        self.assertIn("Move 1, a5b3, breaks the rules of tiaojiaqi", complaint)
        self.assertEqual(self.talk("undo", "undo", "go", until="move"), ["move a5a4"])

    def test_a_go_that_overtakes_the_users_extra_turn_leaves_it_to_the_user(self):
        self.start(*self.variant("wumazi", "1o1o1--/6-/xo5/6-/2x1x-- x"),
                   *scripted("c1c3", "e1e2", "b5a5"))
        self.assertEqual(self.talk("force", "otim 100", "usermove c1c3", "go"),
                         ["move b3b4z", "move b4b3", "move @@@@"])
        self.assertEqual(self.talk("otim 100", "usermove e1e2", until="move"), ["move b5a5"])

    def test_an_edited_position_is_played(self):
        self.start("--variant", "heshang", *scripted("g3f3"))
        self.assertEqual(self.talk("force", "setboard 7/7/6s/7/S6 b - - 0 1", "go", until="move"),
                         ["move g3f3"])
        self.assertEqual(self.talk("new", "force", "setboard 6s/7/7/7/S6 w - - 0 1"),
                         ["tellusererror g5 is not a point of this board"])


class CommandLine(InFolder):
    def refused(self, *flags, program=(PROGRAM,), status=1):
        run = subprocess.run([*program, *flags], capture_output=True, text=True)
        self.assertEqual(run.returncode, status, run.stderr)
        self.assertNotIn("Traceback", run.stderr)
        return run.stderr

    def test_an_unknown_variant_is_named(self):
        self.assertRegex(self.refused("--variant", "hesang"), "unknown variant 'hesang'.*heshang")

    def test_a_bad_variant_file_is_named_with_its_line(self):
        self.assertRegex(self.refused(*self.variant("heshang", "x")), "mine.toml, line 3")

    def test_a_bot_that_cannot_start_is_reported_before_a_window_opens(self):
        self.assertIn("cannot run ./none: No such file", self.refused("--engine", "cmd=./none"))
        self.assertIn("false exited with status 1", self.refused("--engine", "cmd=false"))
        self.assertIn("Scripted has no option skill", self.refused(*scripted(), "option.Skill=1"))

    def test_an_unknown_key_is_wrong_usage(self):
        self.assertIn("not 'bot.py'", self.refused("--engine", "bot.py", status=2))

    def test_a_signal_ends_an_xboard_that_hangs_and_leaves_no_files(self):
        xboard = self.folder / "xboard"
        xboard.write_text("#!/bin/sh\ntrap '' TERM\necho started >&2\nexec sleep 100\n")
        xboard.chmod(0o755)
        environment = {"PATH": f"{self.folder}:/usr/bin:/bin", "TMPDIR": str(self.folder)}
        with subprocess.Popen([PROGRAM], env=environment, stderr=subprocess.PIPE) as program:
            self.assertEqual(program.stderr.readline(), b"started\n")
            program.terminate()
            program.communicate(timeout=SECONDS_TO_WAIT)
        self.assertEqual(list(self.folder.iterdir()), [xboard])

    def test_without_xboard_it_names_the_package(self):
        hidden = ("import runpy, shutil; shutil.which = lambda *_, **__: None; "
                  f"runpy.run_path({str(PROGRAM)!r}, run_name='__main__')")
        self.assertIn("apt install xboard", self.refused(program=[sys.executable, "-c", hidden]))
