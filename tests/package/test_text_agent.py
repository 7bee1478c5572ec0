"""The rules and the board as text, and the example that hands them to a command."""

import json
import re

from installed import EXAMPLES, InstalledTest
from tiaojia import Position, Variant, variants

AGENT = str(EXAMPLES / "text_agent.py")
RANDOM = ["-engine", "cmd=tiaojia", "name=random", "option.Strategy=random"]
FIRST_LEGAL = r"""sed -n 's/.*Your legal moves: \([^ ]*\).*/\1/p'"""


class Text(InstalledTest):
    def test_the_module_its_bots_and_the_engine_give_the_same_rules(self):
        commands = "".join(f"setoption name Variant value {name}\nquery rules\n"
                           for name in variants())
        wanted = ["response " + Variant(name).rules.replace("\n", " ") for name in variants()]
        self.assertEqual(len(set(wanted)), len(variants()))
        for program in ["tiaojia"], [AGENT, "true"]:
            self.assertEqual(self.call(*program, text=commands).splitlines(), wanted)

    def test_a_diagram_shows_the_position_as_a_picture_and_in_words(self):
        self.assertEqual(
            Position(Variant("xifu-tiaojing"), "o-1/-x-/x-o o 5").diagram().split("\n"),
            ["3  o-------.", "   | \\   /", "2  |   x", "   | /   \\", "1  x-------o",
             "   a   b   c", "x has 2 pieces on a1 and b2. o has 2 pieces on c1 and a3. "
             "The move count is 5, and o is to move."])


class Agent(InstalledTest):
    def mock(self, script):
        """A command that keeps its questions, and runs the script with the latest as its input."""
        (self.folder / "mock.sh").write_text(
            f"{{ tee -a questions; echo @@ >>questions; }} | {{\n{script}\n}}\n")
        return ["sh", "mock.sh"]

    def questions(self):
        return (self.folder / "questions").read_text().split("@@\n")[:-1]

    def answer_to(self, said, commands="go\n"):
        (self.folder / "said").write_bytes(said)
        return self.call(AGENT, *self.mock("cat >/dev/null; cat said"), text=commands).strip()

    def flags(self, script):
        return ["-engine", f"cmd={AGENT}", f"args={' '.join(self.mock(script))}",
                "writes=questions", *RANDOM, "-each", "st=60", "-rounds", "1"]

    def test_it_plays_a_variant_file_in_the_arena(self):
        file = self.folder / "own.toml"
        file.write_text("name = 'own'\nbase = 'wumazi'\nply_limit = 6")
        self.play(*self.flags(FIRST_LEGAL), "-variant-file", str(file), "-openings", "plies=0")
        questions = self.questions()
        self.assertEqual({re.search("You play (.)", question)[1] for question in questions},
                         {"x", "o"})
        for question in questions:
            self.assertIn(Variant.from_file(file).rules, question)

    def test_the_question_holds_the_board_the_history_and_the_legal_moves(self):
        self.answer_to(b"a5a4", "position startpos moves c1c3\ngo\n")
        position, (question,) = Position(Variant()).after("c1c3"), self.questions()
        for part in position.diagram(), "here: c1c3\n", " ".join(position.legal_moves()):
            self.assertIn(part, question)

    def test_the_move_is_the_one_on_the_last_line(self):
        for said in [b"c1c3", b"a1a2 is weak.\r\n**C1-C3**.\r\n\r\n", "我走c1c3。".encode(),
                     b"\xef\xbb\xbf\xff c1c3, yes, c1c3"]:
            self.assertEqual(self.answer_to(said), "bestmove c1c3", said)
        self.assertEqual(len(self.questions()), 4)

    def test_a_spared_piece_and_a_pass_are_moves_too(self):
        for fen, move in ("5/5/1o1o1/5/2x2 x", "c1c3b3"), ("5/5/5/2o2/1oxo1 x", "0000"):
            commands = f"setoption name Variant value wuzifei\nposition fen {fen}\ngo\n"
            self.assertEqual(self.answer_to(move.encode(), commands), f"bestmove {move}")

    def test_an_unclear_answer_is_never_turned_into_a_move(self):
        for said in b"", b"a1a5", b"c1c3 or a1a2", b"c1c3\nOr not.", b"c1c3b3", b"c1c34":
            self.assertEqual(self.answer_to(said), "bestmove no-legal-answer", said)

    def test_it_asks_again_and_says_what_was_wrong(self):
        command = self.mock("grep -c 'ended with .a1a5' >/dev/null && echo c1c3 || echo a1a5")
        self.assertEqual(self.call(AGENT, *command, text="go\n"), "bestmove c1c3\n")
        self.assertEqual(len(self.questions()), 2)

    def test_it_forfeits_after_its_tries(self):
        self.answer_to(b"I resign", "setoption name Tries value 2\ngo\n")
        self.assertEqual(len(self.questions()), 2)
        *games, _ = self.call("tiaojia-arena", "run", "-json", *self.flags("cat")).splitlines()
        self.assertEqual([json.loads(game)["reason"] for game in games], ["illegal-move"] * 2)

    def test_what_a_failing_command_printed_is_not_played(self):
        output = self.call(AGENT, *self.mock(f"{FIRST_LEGAL}; exit 7"), text="go\n", status=1)
        self.assertIn("sh failed with status 7", output)
        self.assertNotIn("bestmove", output)
        self.assertEqual(len(self.questions()), 3)

    def test_a_missing_command_is_named_before_any_game(self):
        self.assertIn("cannot find the command no-such-model",
                      self.call(AGENT, "no-such-model", status=1))
        self.assertIn("Usage", self.call(AGENT, status=1))
