import json
import random
import subprocess

from installed import EXAMPLES, InstalledTest
from tiaojia import Limits, Option

MCTS = ["-engine", "cmd=python3", f"arg={EXAMPLES}/mcts_bot.py"]
NET = ["-engine", "cmd=python3", f"arg={EXAMPLES}/net_bot.py"]
GREEDY = ["-engine", "cmd=tiaojia", "name=greedy", "option.Strategy=greedy", "depth=1"]


class Helper(InstalledTest):
    def talk(self, commands, chooser="limits.moves[0]", status=0):
        bot = f"import tiaojia; tiaojia.run_engine(lambda game, limits: {chooser})"
        return self.call("python3", "-c", bot, text=commands, status=status).splitlines()

    def test_untidy_input_reads_like_clean_input(self):
        self.assertEqual(
            self.talk("\ufeffsetoption name VARIANT value Waqi\r\n\r\nposition\tstartpos\r\n"
                      "go searchmoves C1B2"), ["bestmove c1b2"])

    def test_a_refused_position_is_not_answered_with_anothers_move(self):
        for bad in ("position startpos moves a1a5", "position fen x", "position", "moves a1a5",
                    "setoption name Variant value chess"):
            complaint, *answers = self.talk(f"{bad}\ngo\nquery result\n")
            self.assertIn("info string error", complaint)
            self.assertEqual(answers, ["bestmove (none)", "response error"])

    def test_a_sentence_that_begins_with_a_move_is_not_that_move(self):
        self.assertEqual(self.talk("go\n", "'b1b2 is my choice'"), ["bestmove b1b2_is_my_choice"])

    def test_what_it_cannot_do_is_named(self):
        self.assertEqual(self.talk("go searchmoves a1a5 b1b2\ngo perft 2\n"),
                         ["info string error: searchmoves: illegal move 'a1a5'", "bestmove b1b2",
                          "info string error: this engine has no perft", "bestmove (none)"])
        with self.assertRaisesRegex(ValueError, "mate="):
            Limits([]).report(score=float("inf"))

    def test_a_variant_may_be_set_again_or_before_its_file(self):
        self.assertEqual(self.talk("position startpos moves c1c3\n"
                                   "setoption name Variant value tiaojiaqi\nquery p1turn\n"),
                         ["response false"])
        (self.folder / "mine.toml").write_text("name = 'mine'\nbase = 'waqi'")
        self.assertEqual(self.talk("setoption name Variant value mine\n"
                                   "setoption name VariantFile value mine.toml\nisready\n"),
                         ["readyok"])

    def test_unknown_words_are_skipped_with_a_remark(self):
        self.assertEqual(
            self.talk("joho isready\ndebug on\nregister later\ngo depth 2 foo\ngo mate 3\n",
                      "limits.depth"),
            ["info string skipped 'joho'", "readyok", "info string skipped 'foo'", "bestmove 2",
             "bestmove 6"])

    def test_a_line_that_is_too_long_is_refused_and_an_endless_one_given_up(self):
        complaint, answer = self.talk(f"position fen {'x' * (17 << 20)}\ngo\n")
        self.assertIn("16 MiB", complaint)
        self.assertEqual(answer, "bestmove (none)")
        endless = "ulimit -v 1000000; python3 -c 'import tiaojia; tiaojia.run_engine(0)' </dev/zero"
        self.assertIn("no end of line", self.call("sh", "-c", endless, status=1))

    def test_a_position_means_the_same_whatever_came_before(self):
        chance, commands, afresh = random.Random(1), "", ""
        for blanks in range(1, 400):
            other = chance.choice(["", "", "uginewgame", "moves e5e4", "position", "go",
                                   "setoption name Variant value wuhua"])
            moves = chance.choice(["", "c1c3", "c1c3 a5a4", "c1c3a5a4", "c1c3 a5a4 c3c2"])
            commands += f"{other}\nposition startpos moves {moves}\nquery fen\n"
            afresh += f"{other}\n{' ' * blanks}position startpos moves {moves}\nquery fen\n"
        self.assertEqual(self.talk(commands), self.talk(afresh))

    def test_a_variant_file_is_played_unless_another_is_named(self):
        (self.folder / "own.toml").write_text('name = "own"\nbase = "waqi"\n')
        self.assertEqual(self.talk("setoption name VariantFile value own.toml\nquery fen\n"),
                         ["response o1o/-1-/x1x x 0"])

    def test_an_unbounded_search_answers_after_stop(self):
        self.assertEqual(self.talk("go infinite searchmoves a1a2\nisready\nstop\nstop\n"),
                         ["readyok", "bestmove a1a2"])

    def test_the_time_comes_from_the_movers_clock(self):
        answers = self.talk("go p1time 30000 p2time 3000\nmoves a1a2\ngo wtime 30000 btime 3000\n"
                            "go p2time -5 p2inc 9000\ngo nodes 5\n", "limits.seconds")
        self.assertEqual([line.split()[1] for line in answers], ["1.0", "0.1", "0.0", "None"])

    def test_the_chooser_cannot_spoil_the_game_or_the_output(self):
        chooser = "print('hi') or game.play('a1a2') or 'a1a2'"
        self.assertEqual(self.talk("go\nquery p1turn\n", chooser),
                         ["bestmove a1a2", "response true"])

    def test_the_choosers_mistake_ends_the_bot_with_its_cause(self):
        self.assertIn("a1a5", self.talk("go\n", "game.play('a1a5')", status=1)[-1])


class Options(InstalledTest):
    BOT = """
from tiaojia import Option, run_engine
def prepare(variant, options):
    prepared.append(f"{variant.name}:{options['Play Outs']}")
def choose(game, limits):
    return ",".join(map(str, [*limits.options.values(), *prepared]))
prepared = []
run_engine(choose, prepare=prepare, options=[
    Option("Play Outs", 5, min=1, max=9), Option("Noise", 0.5, min=0), Option("Bold", False),
    Option("Style", "calm", choices=["calm", "wild"]), Option("Net", "")])
"""

    def talk(self, commands):
        return self.call("python3", "-c", self.BOT, text=commands).splitlines()

    def test_they_are_declared(self):
        self.assertEqual(self.talk("ugi\n")[-6:], [
            "option name Play Outs type spin default 5 min 1 max 9",
            "option name Noise type string default 0.5",
            "option name Bold type check default false",
            "option name Style type combo default calm var calm var wild",
            "option name Net type string default <empty>", "ugiok"])

    def test_they_are_set_with_their_types(self):
        settings = {"play outs": "7", "Noise": "2", "Bold": "TRUE", "Style": "Wild", "Net": "a b"}
        commands = "".join(f"setoption name {name} value {text}\n"
                           for name, text in settings.items())
        self.assertEqual(self.talk(f"{commands}go\n"), ["bestmove 7,2.0,True,wild,a_b,tiaojiaqi:7"])

    def test_a_bad_value_is_refused_with_what_would_do(self):
        for name, text, cause in [("Play Outs", "10", "from 1 to 9"), ("Play Outs", "1.5", "whole"),
                                  ("Noise", "nan", "from 0"), ("Bold", "1", "true or false"),
                                  ("Style", "shy", "calm or wild"), ("Hash", "1", "Hash")]:
            complaint, answer = self.talk(f"setoption name {name} value {text}\ngo\n")
            self.assertRegex(complaint, f"^info string error: .*{cause}")
            self.assertEqual(answer, "bestmove 5,0.5,False,calm,,tiaojiaqi:5")

    def test_a_bot_prepares_once_for_each_change(self):
        again = "setoption name Variant value tiaojiaqi\nsetoption name Play Outs value 5\n"
        answers = self.talk(f"isready\n{again}isready\nsetoption name Play Outs value 6\nisready\n"
                            "setoption name Variant value waqi\ngo\n")
        self.assertEqual(answers[-1].split(",")[5:], ["tiaojiaqi:5", "tiaojiaqi:6", "waqi:6"])

    def test_a_bad_declaration_is_refused(self):
        for make, cause in [(lambda: Option("a value", 1), "name"),
                            (lambda: Option("A", None), "NoneType"),
                            (lambda: Option("A", 0, min=1), "from 1"),
                            (lambda: Option("A", 1, max=1.5), "write 1.0"),
                            (lambda: Option("A", "a", min=1), "only a number"),
                            (lambda: Option("A", "c", choices=["a", "b"]), "a or b")]:
            self.assertRaisesRegex(ValueError, cause, make)
        twice = "from tiaojia import *; run_engine(max, options=[Option('seed', 1)])"
        self.assertIn("already an option seed", self.call("python3", "-c", twice, status=1))


class Searching(InstalledTest):
    BOT = """
import tiaojia
def choose(game, limits):
    limits.report(depth=1, nodes=20, score=12.4, pv=["a1a2", "a5a4"])
    limits.report(mate=-4)
    while not limits.should_stop():
        pass
    return "a1a2"
tiaojia.run_engine(choose)
"""

    def setUp(self):
        super().setUp()
        self.bot = self.enterContext(subprocess.Popen(
            ["timeout", "60", "python3", "-c", self.BOT], env=self.environment, text=True,
            stdin=subprocess.PIPE, stdout=subprocess.PIPE))

    def ask(self, commands, last):
        """The answers, up to the first that starts with `last`."""
        print(commands, file=self.bot.stdin, flush=True)
        answers = []
        for line in self.bot.stdout:
            answers.append(line.strip())
            if line.startswith(last):
                return answers
        self.fail(f"no {last} after {answers}")

    def test_a_search_reports_answers_and_hears_stop(self):
        for go in "go infinite", "go movetime 600000":
            info, mate = self.ask(go, "info score")
            self.assertRegex(info, r"^info depth 1 score cp 12 nodes 20 time \d+ pv a1a2 a5a4$")
            self.assertRegex(mate, r"^info score mate -4 time \d+$")
            self.assertEqual(self.ask("isready\nquery p1turn", "response"),
                             ["readyok", "response true"])
            self.assertEqual(self.ask("stop", "bestmove"), ["bestmove a1a2"])

    def test_a_search_ends_with_its_time_and_later_commands_wait(self):
        answers = self.ask("uci\ngo movetime 50\nmoves a1a2\nquery p1turn", "response")
        self.assertRegex(answers[-3], "score mate -2 ")  # UCI counts moves
        self.assertEqual(answers[-2:], ["bestmove a1a2", "response false"])

    def test_quit_ends_a_search(self):
        self.ask("go movetime 600000", "info score")
        self.ask("quit", "bestmove")
        self.assertEqual(self.bot.wait(), 0)

    def test_the_end_of_the_input_ends_an_endless_search(self):
        self.assertRegex(self.bot.communicate("go infinite\n")[0], "bestmove a1a2\n$")

    def test_limits_made_by_hand_work_too(self):
        self.assertEqual([Limits(["a1a2"], seconds).should_stop() for seconds in (0, 600, None)],
                         [True, False, False])
        self.assertRaisesRegex(ValueError, "not both", Limits([]).report, score=1, mate=1)


class NetBot(InstalledTest):
    def test_training_makes_it_better_in_a_small_game(self):
        self.assertLess((EXAMPLES / "net_bot.py").read_text().count("\n"), 150)
        variant, scores = ["-variant", "mu-torere"], []
        for steps in 0, 600:
            self.call(EXAMPLES / "net_bot.py", "train", "--variant=mu-torere", f"--steps={steps}")
            report = self.call("tiaojia-arena", "exam", *NET, "depth=1", *variant, "-json")
            scores.append(json.loads(report)["results"][0]["score"])
        self.assertTrue(scores[0] < 0.8 and scores[1] > 0.95, scores)
        self.call("tiaojia-arena", "check", *NET, "depth=2", *variant)
        self.assertIn("is for mu-torere",
                      self.call(EXAMPLES / "net_bot.py", text="isready\n", status=1))


class MctsBot(InstalledTest):
    def test_it_passes_the_arenas_check(self):
        self.call("tiaojia-arena", "check", *MCTS, "nodes=5", "-variant", "heshang,waqi")

    def test_it_beats_greedy(self):
        match = self.play(*MCTS, "nodes=100", *GREEDY, "-rounds", "10", "-srand", "1",
                          "-concurrency", "2")["match"]
        self.assertGreater(match["los"], 0.99, match)
        self.assertGreater(match["wins"], 3 * match["losses"], match)

    def test_it_plays_a_variant_from_a_file(self):
        rules = self.folder / "my rules.toml"
        rules.write_text('name = "mine"\nbase = "wuzifei"\nmove = "step"\n')
        result = self.play(*MCTS, "nodes=5", *GREEDY, "-variant-file", rules, "-maxmoves", "30")
        self.assertEqual(result["games"], 2)
