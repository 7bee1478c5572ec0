"""The numbering of actions, and the batched environment."""

import copy
import hashlib
import json
import pickle
import random
from collections import Counter

import numpy as np
from installed import EXAMPLES, SOURCE, InstalledTest
from tiaojia import Game, Position, RulesError, Tablebase, Variant, VecEnv, read_book, variants

VECTORS = json.loads((SOURCE / "tests/vectors/rules.json").read_text())
OWN_RULES = ['base = "tiaojiaqi"\nextra_turn = true\nchain = true\nply_limit = 40',
             'base = "heshang"\nspare_last = true\ncaptures = ["flank", "carry", "push"]',
             'base = "tiaodan"\nextra_turn = true\ncaptured = "remove"\nmove = "step"']


def observation_by_hand(position):
    sides = "xo" if position.side == "x" else "ox"
    return [point in pieces for pieces in map(position.pieces, sides)
            for point in position.variant.points]


def vector_positions(variant):
    """They hold the passes and the spared pieces that random games seldom reach."""
    return [Position(variant, case["fen"]) for case in VECTORS[variant.name]["positions"]
            if case["result"] == "none"]


class Encoding(InstalledTest):
    def test_the_numbering_never_changes(self):
        numbering = "\n".join(" ".join(Variant(name).actions) for name in sorted(VECTORS))
        self.assertEqual(hashlib.sha256(numbering.encode()).hexdigest()[:16], "d390a1ea904fce52",
                         "saved networks depend on it")

    def test_the_numbering_is_the_manuals(self):
        for variant in map(Variant, variants()):
            def place(move):
                if move == "0000":
                    return 1, []
                points = [variant.points.index(move[at:at + 2]) for at in range(0, len(move), 2)]
                return 2 * (len(points) - 2), points
            self.assertEqual(list(variant.actions), sorted(set(variant.actions), key=place))

    def test_an_observation_gives_its_position_back(self):
        for variant in map(Variant, variants()):
            for position in vector_positions(variant):
                seen = Position.from_observation(variant, position.observation())
                self.assertEqual((seen.side, seen.pieces("x")),
                                 ("x", position.pieces(position.side)))
                self.assertEqual(seen.observation().tolist(), observation_by_hand(position))
        for numbers, cause in [([0] * 50, "no piece"), ([1] * 50, "a1"), ([0.5] + [0] * 49, "a1"),
                               ([np.nan] * 50, "a1"), ([1] * 49, "shape")]:
            self.assertRaisesRegex(ValueError, cause, Position.from_observation, Variant(), numbers)

    def test_symmetries_commute_with_moves(self):
        self.assertEqual(len(Variant().symmetries()[0]), 8)
        for variant in map(Variant, variants()):
            of_observations, of_actions = variant.symmetries()
            self.assertEqual(of_actions[0].tolist(), list(range(len(variant.actions))))
            self.assertEqual(len(np.unique(of_observations, axis=0)), len(of_observations))
            for given in vector_positions(variant)[::3]:
                position = Position.from_observation(variant, given.observation())
                for p, q in zip(of_observations, of_actions):
                    image = Position.from_observation(variant, position.observation()[p])
                    self.assertTrue((image.mask() == position.mask()[q]).all(), position)
                    for action, move in image.moves().items():
                        after = position.after(variant.actions[q[action]]).observation()
                        self.assertTrue((image.after(move).observation() == after[p]).all())


class Environment(InstalledTest):
    def own_variant(self, rules):
        (self.folder / "own.toml").write_text(f'name = "own"\n{rules}\n')
        return Variant.from_file(self.folder / "own.toml")

    def hold_to_games(self, variant, starts, size, steps, seen):
        """Half of the games undo their moves where they can, which brings repetitions."""
        chance, env = random.Random(1), VecEnv(variant, size, seed=1, starts=starts)
        fens = {position.fen for position in starts}
        observations, masks = env.reset()
        games = [Game(variant, env.fen(i)) for i in range(size)]
        for _ in range(steps):
            actions, turn = [], env.turn
            for i, game in enumerate(games):
                position, moves = game.position, env.moves(i)
                self.assertEqual((env.fen(i), "xo"[turn[i]]), (position.fen, position.side))
                self.assertEqual(sorted(moves.values()), sorted(game.legal_moves()))
                self.assertEqual({a: variant.actions[a] for a in np.flatnonzero(masks[i])}, moves)
                self.assertEqual(observations[i].tolist(), observation_by_hand(position))
                self.assertEqual((position.moves(), position.mask().tobytes(),
                                  position.observation().tobytes()),
                                 (moves, masks[i].tobytes(), observations[i].tobytes()))
                earlier = "".join(game.history[-2:-1]) if i % 2 else ""
                back = [a for a in moves if moves[a] == earlier[2:] + earlier[:2]]
                actions.append(chance.choice(back or sorted(moves)))
            observations, masks, rewards, done = env.step(actions)
            finals, final_turn = env.final_observations, env.final_turn
            for i, game in enumerate(games):
                mover, move = game.position.side, variant.actions[actions[i]]
                game.play(move)
                reward = {None: 0, mover: 1}.get(game.winner, -1)
                self.assertEqual((done[i], rewards[i]), (game.over, reward), game)
                self.assertEqual((finals[i].tobytes(), "xo"[final_turn[i]]),
                                 (game.position.observation().tobytes(), game.position.side))
                seen.update([game.reason, f"reward {reward}", "pass" if move == "0000" else
                             "sparing" if len(move) > 4 else "plain"])
                if game.over:
                    self.assertIn(env.fen(i), fens)
                    games[i] = Game(variant, env.fen(i))
        self.assertEqual([env.game(i).history for i in range(size)],
                         [game.history for game in games])

    def test_it_plays_as_game_does_in_every_variant(self):
        seen = Counter()
        for variant in [*map(Variant, variants()), *map(self.own_variant, OWN_RULES)]:
            with self.subTest(variant=variant):
                self.hold_to_games(variant, [Position(variant)], 4, variant.ply_limit + 10, seen)
                if variant.name in VECTORS:
                    self.hold_to_games(variant, vector_positions(variant), 100, 10, seen)
        self.assertEqual(set(seen), {"none", "captured", "blocked", "repetition", "ply-limit",
                                     "plain", "pass", "sparing", "reward 0", "reward 1"})

    def test_a_mover_that_blocks_itself_before_its_extra_turn_loses(self):
        variant = self.own_variant('lines = ["a1 b1 c1 d1", "b1 b2"]\nstart = "-x--/o1oo x"\n'
                                   'extra_turn = true\nguarded = ["b2"]')
        seen = Counter()
        self.hold_to_games(variant, [Position(variant)], 8, 10, seen)
        self.assertIn("reward -1", seen)

    def test_long_games_and_many_moves(self):
        seen, folder = Counter(), SOURCE / "tests/vectors/variants"
        for name, steps in ("long-games", 1500), ("many-moves", 3):
            variant = Variant.from_file(folder / f"{name}.toml")
            self.hold_to_games(variant, [Position(variant)], 2, steps, seen)
        self.assertIn("repetition", seen)

    def test_a_repetition_is_seen_across_a_long_game(self):
        """Two pieces circle rings of 19 and 20 points, so that a position returns in 760 plies."""
        points = [f"{file}{rank}" for rank in range(1, 9) for file in "abcdefgh"]
        rings = points[:19], points[-20:]
        lines = [line for ring in rings for line in (" ".join(ring), f"{ring[-1]} {ring[0]}")]
        variant = self.own_variant(
            f'lines = {json.dumps(lines)}\nstart = "8/8/----o3/--------/--------/3-----/8/x7 x"\n'
            'move = "step"\ncaptures = []\nply_limit = 9999')
        env, ends = VecEnv(variant, 1), []
        for ply in range(2 * 760):
            if ply == 1400:
                env = env.copy()
            ring = rings[ply % 2]
            move = ring[ply // 2 % len(ring)] + ring[(ply // 2 + 1) % len(ring)]
            ends.append(env.step([variant.actions.index(move)])[3][0])
        self.assertEqual(np.flatnonzero(ends).tolist(), [2 * 760 - 1])

    def test_a_seed_fixes_the_starts_and_the_random_actions(self):
        book = read_book(Variant(), EXAMPLES / "books")

        def played(env):
            for _ in range(20):
                env.step(env.random_actions())
            return [env.fen(i) for i in range(len(env))]

        first, again, other = (VecEnv("tiaojiaqi", 50, seed, book) for seed in (1, 1, 2))
        self.assertGreater(len({first.fen(i) for i in range(50)}), 25)
        self.assertEqual(fens := played(first), played(again))
        self.assertNotEqual(fens, played(other))
        other.reset(seed=1)
        self.assertEqual(played(other), fens)
        self.assertNotEqual(played(VecEnv("tiaojiaqi", 50)), played(VecEnv("tiaojiaqi", 50)))

    def test_random_actions_are_even(self):
        env = VecEnv("tiaojiaqi", 20_000, seed=1)
        counts = Counter(env.random_actions().tolist())
        self.assertEqual(set(counts), set(env.moves(0)))
        self.assertLess(max(counts.values()), 1.25 * min(counts.values()))

    def test_positions_come_in_any_form(self):
        fens = ["o4/5/1o1o1/5/2x2 x 1", "ooooo/5/2x2/5/xx1xx x 1"]
        positions, env = [Position(Variant(), fen) for fen in fens], VecEnv(Variant(), 2)
        observations = env.reset(fens)[0]
        for batch in (iter(positions), np.array(fens), observations, observations.astype(bool),
                      np.asfortranarray(observations), env):
            other = VecEnv(Variant(), 2)
            other.reset(batch)
            self.assertEqual([other.fen(0), other.fen(1)], fens)

    def test_bad_input_names_its_cause_and_changes_nothing(self):
        env, twin = VecEnv("tiaojiaqi", 2, seed=1), VecEnv("tiaojiaqi", 2, seed=1)
        legal, illegal = map(Variant().actions.index, ["a1a2", "a1a5"])
        start, over = env.fen(0), "5/5/5/5/xxxxx o 9"
        for call, kind, cause in [
                (lambda: env.step([legal, illegal]), RulesError, "in game 1 .*a1a5"),
                (lambda: env.step([legal, -1]), RulesError, "actions are 0 to"),
                (lambda: env.step([legal, 1 << 40]), RulesError, "actions are 0 to"),
                (lambda: env.step([legal]), ValueError, r"shape \(2,\)"),
                (lambda: env.step([[legal], [legal]]), ValueError, r"shape \(2,\)"),
                (lambda: env.step([legal, legal + 0.5]), TypeError, "integers"),
                (lambda: env.reset([start]), ValueError, "as many"),
                (lambda: env.reset([start, over], seed=2), RulesError, "over"),
                (lambda: env.reset([start, 5]), TypeError, "item 1"),
                (lambda: env.reset(start), TypeError, "in a list"),
                (lambda: env.reset([Position(Variant("wulu"))] * 2), RulesError, "wulu"),
                (lambda: env.fen(2), IndexError, "0 to 1"),
                (lambda: env.moves(-1), IndexError, "0 to 1"),
                (lambda: VecEnv("chess", 1), RulesError, "chess"),
                (lambda: VecEnv("waqi", 0), ValueError, "at least 1"),
                (lambda: VecEnv("waqi", 1, starts=[]), ValueError, "no position")]:
            self.assertRaisesRegex(kind, cause, call)
        for _ in range(5):
            np.testing.assert_equal(env.step(env.random_actions()),
                                    twin.step(twin.random_actions()))

    def test_a_step_leaves_earlier_arrays_alone(self):
        env = VecEnv("tiaojiaqi", 3)
        arrays = env.step(env.random_actions())
        copies = tuple(array.copy() for array in arrays)
        env.step(env.random_actions())
        np.testing.assert_equal(arrays, copies)
        self.assertEqual([array.dtype for array in arrays], ["float32", "bool", "float32", "bool"])

    def test_the_rest_of_the_module_needs_no_numpy(self):
        script = ("import sys; sys.modules['numpy'] = None; import tiaojia\n"
                  "tiaojia.run_engine(lambda game, limits: game.position.moves()[4])\n"
                  "tiaojia.VecEnv('waqi', 1).reset()")
        output = self.call("python3", "-c", script, text="go\n", status=1)
        self.assertRegex(output, "(?s)^bestmove a1.*ModuleNotFoundError.*numpy")


def game_after(variant, moves):
    game = Game(variant)
    for move in moves.split():
        game.play(move)
    return game


def future(env, steps):
    """All that the environment shows while it plays on at random."""
    shown = [[env.game(i).history for i in range(len(env))]]
    for _ in range(steps):
        shown += [env.final_observations, env.final_turn, *env.step(env.random_actions())]
    return [item if isinstance(item, list) else item.tobytes() for item in shown]


class Histories(InstalledTest):
    # One more a4a5 brings the start for the third time.
    SHUFFLE = "a1a2 a5a4 a2a1 a4a5 a1a2 a5a4 a2a1"

    def test_a_copy_has_the_same_future_and_leaves_the_original_alone(self):
        (self.folder / "own.toml").write_text('name = "own"\nbase = "wumazi"\nply_limit = 30')
        pickles = [lambda env, protocol=protocol: pickle.loads(pickle.dumps(env, protocol))
                   for protocol in (0, pickle.HIGHEST_PROTOCOL)]
        for variant in Variant("waqi"), Variant.from_file(self.folder / "own.toml"):
            starts = [Position(variant), game_after(variant, Position(variant).legal_moves()[0])]
            env = VecEnv(variant, 16, seed=1, starts=starts)
            for clone in VecEnv.copy, copy.copy, copy.deepcopy, *pickles:
                future(env, 17)
                twin = clone(env)
                self.assertEqual(twin.variant, variant)
                self.assertEqual(future(twin, 60), future(env, 60))

    def test_a_pickle_holds_passes_and_spared_pieces(self):
        variant = Variant("wuzifei")
        env = VecEnv(variant, 2)
        env.reset(["5/5/1o1o1/5/2x2 x", "5/5/5/2o2/1oxo1 x"])
        env.step([variant.actions.index(move) for move in ("c1c3b3", "0000")])
        twin = pickle.loads(pickle.dumps(env))
        self.assertEqual([twin.game(i).history for i in range(2)], [["c1c3b3"], ["0000"]])

    def test_a_stored_pickle_goes_on_as_it_would_have(self):
        stored = (b"ccopy_reg\n__newobj__\np0\n(ctiaojia._core\nVecEnv\np1\ntp2\nRp3\n(I1\ng0\n"
                  b"(ctiaojia._core\nVariant\np4\ntp5\nRp6\n(Vwaqi\np7\nNtp8\n"
                  b"bL855385369041563235L\n(lp9\n(Vo1o/-1-/x1x x 0\np10\nV\np11\ntp12\na(lp13\n"
                  b"(Vo1o/-1-/x1x x 0\np14\nVa1b2 a3a1 \np15\ntp16\n"
                  b"a(Vo1o/-1-/x1x x 0\np17\nVc1b2 c3b3 \np18\ntp19\n"
                  b"a(lp20\nV2o/-x-/o1x x 2\np21\naVoo1/-x-/x2 x 2\np22\natp23\nb.")
        env = VecEnv("waqi", 2, seed=1)
        future(env, 2)
        self.assertEqual(future(pickle.loads(stored), 50), future(env, 50))

    def test_a_damaged_pickle_is_refused(self):
        state = VecEnv("waqi", 1).__getstate__()
        for place, value, cause in [(0, 2, "later release"), (3, [], "missing"), (5, [], "missing"),
                                    (4, [("o1o/-1-/x1x x 0", "a1c3")], "illegal move"),
                                    (3, [("3/-1-/x1x x 0", "")], "over"), (5, ["x"], "FEN")]:
            damaged = (*state[:place], value, *state[place + 1:])
            self.assertRaisesRegex(ValueError, cause, VecEnv.__new__(VecEnv).__setstate__, damaged)

    def test_a_game_among_the_starts_brings_its_repetitions_each_time(self):
        game = game_after(Variant(), self.SHUFFLE)
        env = VecEnv(Variant(), 1, starts=[game])
        game.undo()
        for _ in range(3):
            self.assertEqual(env.game(0).history, self.SHUFFLE.split())
            self.assertTrue(env.step([Variant().actions.index("a4a5")])[3][0])

    def test_reset_takes_games_among_positions(self):
        game, env = game_after(Variant(), self.SHUFFLE), VecEnv(Variant(), 3)
        observations = env.reset(iter([game.position, game, game.position.fen]))[0]
        np.testing.assert_equal(env.final_observations, observations)
        done = env.step([Variant().actions.index("a4a5")] * 3)[3]
        self.assertEqual(done.tolist(), [False, True, False])

    def test_a_game_is_judged_by_the_environments_rules(self):
        (self.folder / "own.toml").write_text('name = "own"\nbase = "xifu-tiaojing"\n'
                                              'first_move_block = true')
        free, banned = Variant.from_file(self.folder / "own.toml"), Variant("xifu-tiaojing")
        self.assertEqual(VecEnv(free, 1, starts=[game_after(banned, "a1b2")]).game(0).history,
                         ["a1b2"])
        self.assertRaisesRegex(RulesError, "first move", VecEnv, banned, 1,
                               starts=[game_after(free, "c1b2")])

    def test_a_game_that_cannot_go_on_is_refused(self):
        for starts, kind, cause in [
                ([game_after(Variant(), f"{self.SHUFFLE} a4a5")], RulesError, "repetition"),
                ([Game(Variant("wulu"))], RulesError, "wulu"),
                (Game(Variant()), TypeError, "in a list")]:
            self.assertRaisesRegex(kind, cause, VecEnv, Variant(), 1, starts=starts)

    def test_a_refused_step_keeps_the_final_observations(self):
        env = VecEnv("tiaojiaqi", 2, seed=1)
        observations = env.step(env.random_actions())[0]
        self.assertRaises(RulesError, env.step, [env.random_actions()[0], -1])
        np.testing.assert_equal(env.final_observations, observations)

    def test_tables_label_a_game_by_its_position(self):
        game = game_after(Variant("waqi"), "a1b1")
        tables = Tablebase(game.variant)
        np.testing.assert_equal(tables.label([game]), tables.label([game.position]))


class Books(InstalledTest):
    def read(self, text):
        (self.folder / "book.txt").write_text(text)
        return [position.fen for position in read_book(Variant(), self.folder / "book.txt")]

    def test_a_line_is_a_fen_or_moves_or_both(self):
        self.assertEqual(
            self.read("\ufeff# one\n\nc1c3\r\nooooo/5/5/5/xxxxx x moves c1c3 ; two\n"
                      "ooooo/5/5/5/xxxxx x 0 c1c3\nooooo/5/2x2/5/xx1xx o 1"),
            ["ooooo/5/2x2/5/xx1xx o 1"] * 4)

    def test_a_bad_line_is_named(self):
        for text, cause in [("c1c3\na1a5", r"book.txt:2: .*a1a5"), ("# none", "no opening"),
                            ("5/5/5/5/xxxxx o 9", "book.txt:1: .*over")]:
            self.assertRaisesRegex(RulesError, cause, self.read, text)
