"""PettingZoo's own tests of the adapter. Debian has no PettingZoo, so they run only on request:

    PYTHONPATH=FOLDER_WITH_PETTINGZOO scripts/test-package build pettingzoo_api_test
"""

from functools import partial

from installed import InstalledTest
from pettingzoo.test import api_test, render_test, seed_test
from tiaojia import variants
from tiaojia.pettingzoo import env


class PettingZoo(InstalledTest):
    def test_every_variant_keeps_to_the_interface(self):
        for name in variants():
            with self.subTest(variant=name):
                api_test(env(name), num_cycles=1000)
                seed_test(partial(env, name))

    def test_rendering(self):
        render_test(env)
