"""Batches of true values."""

import pickle
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from installed import SOURCE, InstalledTest
from tiaojia import Position, RulesError, Tablebase, TableError, Variant, VecEnv, variants

SIGNS = {"win": 1, "draw": 0, "loss": -1}


class Labels(InstalledTest):
    def test_the_sides_of_a_game_without_captures_stay_level(self):
        rows = Tablebase(Variant("waqi")).sample(200, seed=1).observations
        self.assertEqual(set(rows[:, :len(Variant("waqi").points)].sum(axis=1)), {2})

    def hold_to_probes(self, tables, positions, labels):
        for position, observation, mask, value, plies, best in zip(positions, *labels, strict=True):
            truth = tables.probe(position)
            self.assertEqual((value, plies), (SIGNS[truth.verdict], truth.plies), position)
            self.assertEqual((observation.tobytes(), mask.tobytes()),
                             (position.observation().tobytes(), position.mask().tobytes()))
            attaining = []
            for action, move in sorted(position.moves().items()):
                after = position.after(move)
                reply = tables.probe(after)
                sign = SIGNS[reply.verdict] * (1 if after.side == position.side else -1)
                if sign == value and (sign == 0 or reply.plies + 1 == plies):
                    attaining.append(action)
            self.assertEqual(np.flatnonzero(best).tolist(), attaining, position)

    def test_samples_agree_with_single_probes_in_every_variant(self):
        values = set()
        for variant in map(Variant, variants()):
            tables = Tablebase(variant)
            labels = tables.sample(70, seed=1, part="all", pieces=3)
            positions = [Position.from_observation(variant, row) for row in labels.observations]
            self.hold_to_probes(tables, positions, labels)
            self.assertTrue(labels.best.any(axis=1).all())
            values.update(labels.values.tolist())
        self.assertEqual(values, {1, 0, -1})

    def test_a_table_says_the_same_from_memory_and_from_disk(self):
        for name in "tiaojiaqi", "heshang":  # of eight symmetries and of two
            self.call("tiaojia", "solve", "--variant", name, "--pieces", "5", "--out", "tables")
            self.compare_memory_with_disk(Variant(name), 5)
        large = SOURCE / "tests/vectors/variants/long-games.toml"  # of 64 points
        self.call("tiaojia", "solve", "--variant-file", large, "--pieces", "3", "--out", "tables")
        self.compare_memory_with_disk(Variant.from_file(large), 3)

    def compare_memory_with_disk(self, variant, pieces):
        loaded, on_disk = (Tablebase(variant, self.folder / "tables", in_memory=in_memory)
                           for in_memory in (True, False))
        with ThreadPoolExecutor(3) as threads:
            labels, *others = threads.map(lambda tables: tables.sample(300, 1, pieces=pieces),
                                          [loaded, loaded, loaded, on_disk])
        for other in *others, pickle.loads(pickle.dumps(labels)):
            np.testing.assert_equal(other, labels)
        positions = [Position.from_observation(variant, row) for row in labels.observations]
        self.hold_to_probes(on_disk, positions, labels)
        np.testing.assert_equal(loaded.probe_batch(positions), (labels.values, labels.plies))
        np.testing.assert_equal(loaded.label(labels.observations), labels)

    def test_a_damaged_table_is_refused(self):
        self.call("tiaojia", "solve", "--pieces", "5", "--out", "tables")
        with open(self.folder / "tables/tiaojiaqi-5.tjt", "r+b") as file:
            file.seek(file.seek(0, 2) // 2)
            file.write(bytes(64))
        tables = Tablebase(Variant(), self.folder / "tables")
        for _ in range(2):
            self.assertRaisesRegex(TableError, "damaged", tables.sample, 1, 1, pieces=5)

    def test_games_are_labelled_from_their_first_position_to_their_last(self):
        for variant in map(Variant, ["xifu-tiaojing", "mu-torere"]):
            tables, env = Tablebase(variant), VecEnv(variant, 8, seed=1)
            for _ in range(12):
                positions = [env.game(i).position for i in range(8)]
                labels = tables.label(env)
                self.hold_to_probes(tables, positions, labels)
                np.testing.assert_equal(tables.probe_batch(env), (labels.values, labels.plies))
                env.step(env.random_actions())
        ended = Tablebase(Variant()).label(["5/5/5/5/xx3 o 9", "5/5/5/5/xx3 x 9"])
        self.assertEqual((ended.values.tolist(), ended.plies.any(), ended.best.any()),
                         ([-1, 1], False, False))

    def test_samples_are_even_and_of_the_kind_asked_for(self):
        tables = Tablebase(Variant("waqi"))
        rows = tables.sample(50_000, seed=1, part="all", pieces=3, own=1).observations
        self.assertEqual(np.unique(rows.reshape(-1, 2, rows.shape[1] // 2).sum(axis=2), axis=0)
                         .tolist(), [[1, 2]])
        counts = Counter(map(bytes, rows)).values()
        self.assertLess(max(counts), 1.5 * min(counts))
        self.assertNotEqual(*(tables.sample(50, part="all").observations.tobytes() for _ in "12"))
        self.assertEqual(tables.sample(0).best.shape, (0, len(Variant("waqi").actions)))

    def test_training_never_sees_a_held_out_position_or_its_image(self):
        tables = Tablebase(Variant())
        for part, least, most in ("training", 0, 0), ("held-out", 1, 1), ("all", 0.02, 0.12):
            rows = tables.sample(2000, seed=1, part=part, pieces=3).observations
            for permutation in Variant().symmetries()[0]:
                self.assertTrue(least <= tables.held_out(rows[:, permutation]).mean() <= most, part)

    def test_the_exam_asks_only_held_out_positions(self):
        listed = self.call("tiaojia-arena", "exam", "-list").splitlines()
        fens = [" ".join(line.split()[:2]) for line in listed if not line.startswith("#")]
        self.assertEqual(Tablebase(Variant()).held_out(fens).tolist(), [True] * 1000)

    def test_what_cannot_be_labelled(self):
        tables = Tablebase(Variant())
        for call, kind, cause in [
                (lambda: tables.sample(1), TableError, "tiaojia solve"),
                (lambda: tables.probe_batch(VecEnv(Variant(), 1)), TableError, "tiaojia solve"),
                (lambda: tables.label(VecEnv("heshang", 1)), RulesError, "heshang"),
                (lambda: tables.label(np.zeros((2, 49))), ValueError, r"\(n, 50\)"),
                (lambda: tables.sample(-1), ValueError, "at least 0"),
                (lambda: tables.sample(1, part="test"), ValueError, "held-out"),
                (lambda: tables.sample(1, pieces=26), RulesError, "from 2 to 25"),
                (lambda: tables.sample(1, pieces=25), RulesError, "no unfinished"),
                (lambda: tables.sample(1, pieces=3, own=3), RulesError, "from 1 to 2")]:
            self.assertRaisesRegex(kind, cause, call)

    def test_the_benchmark_runs(self):
        script = SOURCE / "tests/benchmarks/python_speed.py"
        output = self.call("python3", script, ".", "--variant=mu-torere", "-n8", "--seconds=0.001")
        self.assertEqual(output.count(" times\n"), 3, output)
