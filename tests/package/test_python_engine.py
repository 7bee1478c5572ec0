import random

from installed import EXAMPLES, InstalledTest

MCTS = ["-engine", "cmd=python3", f"arg={EXAMPLES}/mcts_bot.py"]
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
