"""The adapter's own work, on stand-ins. pettingzoo_api_test.py has the real PettingZoo judge it."""

import random
import sys
from types import SimpleNamespace
from unittest import mock

import numpy as np
from installed import InstalledTest
from tiaojia import Game, RulesError, Variant, variants

AGENTS = {"x": "player_0", "o": "player_1"}
STAND_INS = {"gymnasium": mock.Mock(), "pettingzoo": SimpleNamespace(AECEnv=object)}

with mock.patch.dict(sys.modules, STAND_INS):
    from tiaojia.pettingzoo import env as make_env


class Adapter(InstalledTest):
    def test_it_follows_a_game(self):
        chance, winners = random.Random(1), set()
        for variant in map(Variant, variants()):
            env, game = make_env(variant), Game(variant)
            while not game.over:
                position = game.position
                mover, other = (AGENTS[side] for side in ("xo" if position.side == "x" else "ox"))
                self.assertEqual((env.agent_selection, env.render()), (mover, position.fen))
                self.assertFalse(any([*env.rewards.values(), *env.terminations.values()]))
                seen, waiting = env.observe(mover), env.observe(other)
                self.assertEqual(seen["action_mask"].tobytes(), position.mask().tobytes())
                self.assertEqual(seen["observation"].tobytes(), position.observation().tobytes())
                self.assertEqual(waiting["observation"].reshape(2, -1)[::-1].tobytes(),
                                 position.observation().tobytes())
                self.assertFalse(waiting["action_mask"].any())
                action = chance.choice(np.flatnonzero(seen["action_mask"]))
                env.step(action)
                game.play(variant.actions[action])
            self.assertEqual([env.rewards[agent] for agent in AGENTS.values()],
                             {"x": [1, -1], "o": [-1, 1], None: [0, 0]}[game.winner])
            self.assertEqual(env.terminations, dict.fromkeys(AGENTS.values(), True))
            winners.add(game.winner)
            env.reset()
            self.assertEqual(env.render(), Game(variant).position.fen)
        self.assertEqual(winners, {"x", "o", None})

    def test_bad_input_names_its_cause_and_changes_nothing(self):
        env = make_env()
        for action in Variant().actions.index("a1a5"), -1, None:
            self.assertRaisesRegex(RulesError, "illegal", env.step, action)
        self.assertEqual(env.game.history, [])
        self.assertRaisesRegex(ValueError, "player_0", env.observe, "x")
        self.assertRaisesRegex(ValueError, "rgb_array", make_env, render_mode="rgb_array")
        self.assertRaisesRegex(RulesError, "over", make_env, fen="5/5/5/5/xxxxx o 9")

    def test_only_the_adapter_imports_pettingzoo(self):
        script = "import sys, tiaojia; print({'pettingzoo', 'gymnasium'} & set(sys.modules))"
        self.assertEqual(self.call("python3", "-c", script), "set()\n")
