import copy
import json
import pickle
import random

from installed import MODULES, SOURCE, InstalledTest
from tiaojia import (Game, Position, RulesError, Tablebase, TableError, Variant, VecEnv, read_book,
                     variants)

VECTORS = json.loads((SOURCE / "tests/vectors/rules.json").read_text())


def perft(position, depth):
    if depth == 0:
        return 1
    return sum(perft(position.after(move), depth - 1) for move in position.legal_moves())


class Rules(InstalledTest):
    def test_variants_are_equal_by_name_and_rules(self):
        file = self.folder / "mine.toml"
        file.write_text("name = 'waqi'\nbase = 'wulu'")
        mine = Variant.from_file(file)
        self.assertEqual(len({Variant(), Game(Variant("挑夾棋")).variant, Variant("waqi"),
                              mine, pickle.loads(pickle.dumps(mine))}), 3)

    def test_a_slip_in_an_argument_is_named(self):
        with self.assertRaisesRegex(TypeError, "seed="):
            VecEnv("waqi", 1).reset(42)
        with self.assertRaisesRegex(ValueError, "one row"):
            Position.from_observation(Variant(), [Position(Variant()).observation()])
        self.assertTrue(read_book("wulu", SOURCE / "docs/examples/books"))

    def test_positions_match_the_vectors(self):
        self.assertEqual(set(variants()), set(VECTORS))
        for name, vectors in VECTORS.items():
            variant = Variant(name)
            self.assertEqual(Position(variant).fen, vectors["start"])
            self.assertEqual(perft(Position(variant), 3), vectors["perft"][2], name)
            for case in vectors["positions"]:
                game = Game(variant, case["fen"])
                self.assertEqual(game.result, case["result"])
                self.assertEqual({move: game.position.after(move).fen
                                  for move in game.legal_moves()}, case["moves"])

    def test_random_games_end_and_can_be_taken_back(self):
        chance = random.Random(1)
        for name in variants():
            game = Game(Variant(name))
            while not game.over:
                before, move = game.position, chance.choice(game.legal_moves())
                game.play(move)
                enemy = "o" if before.side == "x" else "x"
                self.assertEqual(set(before.pieces(enemy)) - set(game.position.pieces(enemy)),
                                 set(before.captures(move)))
            self.assertEqual(game.winner, {"p1win": "x", "p2win": "o", "draw": None}[game.result])
            self.assertNotEqual(game.reason, "none")
            copies = [game.copy(), copy.copy(game), copy.deepcopy(game)]
            for _ in game.history:
                game.undo()
            self.assertEqual(game.position, Position(Variant(name)))
            self.assertTrue(all(kept.over for kept in copies))

    def test_positions_are_keys(self):
        board = "ooooo/5/5/5/xxxxx"
        keys = {Position(Variant(name), f"{board} {rest}") for name, rest in
                [("挑夾棋", "x 2"), ("tiaojiaqi", "x 4"), ("tiaojiaqi", "o 3"), ("wuzifei", "x 2")]}
        self.assertEqual(len(keys), 3)
        self.assertNotEqual(Position(Variant()), "a string")

    def test_every_protocol_pickles(self):
        (self.folder / "own.toml").write_text('name = "wulu"\nbase = "waqi"\nply_limit = 50\n')
        for variant in Variant("媳婦跳井"), Variant.from_file(self.folder / "own.toml"):
            game = Game(variant, Position(variant).fen[:-1] + "2")
            while not game.over:
                game.play(game.legal_moves()[-1])
            value = Tablebase(variant).probe(game.position)
            for protocol in range(pickle.HIGHEST_PROTOCOL + 1):
                rules, copied, position, same_value = pickle.loads(
                    pickle.dumps((variant, game, game.position, value), protocol))
                self.assertEqual((rules.name, rules.ply_limit), (variant.name, variant.ply_limit))
                self.assertEqual((copied.history, copied.reason), (game.history, game.reason))
                self.assertEqual((position, position.ply), (game.position, game.position.ply))
                self.assertEqual(same_value, value)
                self.assertRaises(TypeError, pickle.dumps, Tablebase(variant), protocol)

    def test_bad_input_names_its_cause_and_changes_nothing(self):
        game = Game(Variant())
        for call, cause in [(lambda: Variant("chess"), "chess"), (game.undo, "no move"),
                            (lambda: Variant.from_file(self.folder / "gone.toml"), "gone.toml"),
                            (lambda: Game(Variant(), "ooooo/5 x 0"), "rank"),
                            (lambda: game.play("a1a5"), "a1a5"),
                            (lambda: game.play("挑" * 99), "move"),
                            (lambda: game.position.after("z9z8"), "z9"),
                            (lambda: game.position.pieces("white"), "white")]:
            self.assertRaisesRegex(RulesError, cause, call)
        self.assertEqual(game.history, [])

    def test_the_stubs_describe_the_module(self):
        self.environment["MYPYPATH"] = str(MODULES)
        (self.folder / "bot.py").write_text("import tiaojia\ntiaojia.Game('wulu')\n")
        self.assertIn('expected "Variant"', self.call("python3", "-m", "mypy", "bot.py", status=1))
        stubs = (MODULES / "tiaojia/_core.pyi").read_text()
        for kind in (Variant, Position, Game, VecEnv, Tablebase):
            declared = stubs.split(f"class {kind.__name__}:")[1].split("\nclass ")[0]
            self.assertEqual({name for name in dir(kind) if name[0] != "_"},
                             {part.split("(")[0] for part in declared.split("def ")[1:]
                              if part[0] != "_"})


class Tables(InstalledTest):
    def test_values_are_the_engines(self):
        variant, chance = Variant("mu-torere"), random.Random(2)
        self.call("tiaojia", "solve", "--variant", variant.name, "--out", "tables")
        positions = []
        for _ in range(10):
            game = Game(variant)
            while not game.over:
                game.play(chance.choice(game.legal_moves()))
                positions.append(game.position)
        asked = "".join(f"position fen {position.fen}\nquery value\n" for position in positions)
        answers = self.call("tiaojia", "--variant", variant.name, "--tables", "tables", text=asked)
        tables = Tablebase(variant, self.folder / "tables")
        values = [tables.probe(position) for position in positions]
        self.assertEqual([f"response {value}" for value in values], answers.splitlines())
        self.assertEqual({value.verdict for value in values}, {"win", "draw", "loss"})

    def test_a_daemon_thread_may_still_probe_at_the_exit(self):
        script = """
import threading
from tiaojia import Position, Tablebase, Variant
tables, position, busy = Tablebase(Variant("waqi")), Position(Variant("waqi")), threading.Event()
def work():
    while tables.probe(position):
        busy.set()
for _ in range(3):
    threading.Thread(target=work, daemon=True).start()
print(busy.wait())
"""
        for _ in range(5):
            self.assertEqual(self.call("python3", "-c", script), "True\n")

    def test_what_cannot_be_probed(self):
        tables = Tablebase(Variant())
        self.assertIsNone(tables.probe(Position(Variant())))
        self.assertRaisesRegex(RulesError, "heshang", tables.probe, Position(Variant("heshang")))
        self.assertRaisesRegex(TableError, "gone", Tablebase, Variant(), self.folder / "gone")
