"""A game as a PettingZoo environment in which the players take turns. Needs PettingZoo."""

from operator import index
from typing import Any, SupportsIndex

import numpy as np
from gymnasium import spaces  # type: ignore[import]
from pettingzoo import AECEnv  # type: ignore[import]

from ._core import Game, RulesError, Variant

__all__ = ["TiaojiaEnv", "env"]

_AGENT_OF_SIDE = {"x": "player_0", "o": "player_1"}


class TiaojiaEnv(AECEnv):  # type: ignore[misc]
    """Each game starts from `fen`, or else from the start. `game` is the one being played."""

    def __init__(self, variant: Variant | str = "tiaojiaqi", fen: str | None = None,
                 render_mode: str | None = None) -> None:
        super().__init__()
        rules = Variant(variant) if isinstance(variant, str) else variant
        self.metadata = {"name": rules.name, "render_modes": ["ansi", "human"],
                         "is_parallelizable": False}
        if render_mode not in (None, "ansi", "human"):
            raise ValueError(f"render_mode is 'ansi', 'human' or None, not {render_mode!r}")
        self.render_mode = render_mode
        self._first = Game(rules, fen)
        if self._first.over:
            raise RulesError(f"the game is already over ({self._first.reason})")
        self.possible_agents = list(_AGENT_OF_SIDE.values())
        # A space holds a generator, so each agent has its own.
        self.action_spaces = {agent: spaces.Discrete(len(rules.actions))
                              for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict({
                "observation": spaces.Box(0, 1, (2 * len(rules.points),), np.float32),
                "action_mask": spaces.Box(0, 1, (len(rules.actions),), np.int8)})
            for agent in self.possible_agents}
        self.reset()

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """The games have no chance and no options; PettingZoo requires that both are taken."""
        self.game = self._first.copy()
        self.agents = list(self.possible_agents)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._follow_game()

    def observe(self, agent: str) -> dict[str, Any]:
        """The agent's own pieces come first. It has legal actions only at its turn."""
        if agent not in self.possible_agents:
            raise ValueError(f"the agents are player_0 and player_1, not {agent!r}")
        position = self.game.position
        observation, to_move = position.observation(), agent == _AGENT_OF_SIDE[position.side]
        return {"observation": np.roll(observation, 0 if to_move else len(observation) // 2),
                "action_mask": position.mask().astype(np.int8) * (to_move and not self.game.over)}

    def step(self, action: SupportsIndex | None) -> None:
        if self.game.over:
            self._was_dead_step(action)
            return
        moves = self.game.position.moves()
        if action is None or index(action) not in moves:
            raise RulesError(f"action {action} is illegal in {self.game.position.fen}")
        self.game.play(moves[index(action)])
        self._follow_game()
        if self.render_mode == "human":
            self.render()

    def _follow_game(self) -> None:
        winner = self.game.winner
        self.agent_selection = _AGENT_OF_SIDE[self.game.position.side]
        self.rewards = {agent: 0 if winner is None else 1 if side == winner else -1
                        for side, agent in _AGENT_OF_SIDE.items()}
        self._cumulative_rewards = dict(self.rewards)  # only the last move has a reward
        # The ply limit is a rule of the game, so it is no truncation.
        self.terminations = dict.fromkeys(self.agents, self.game.over)
        self.truncations = dict.fromkeys(self.agents, False)

    def render(self) -> str | None:
        """The position as a FEN."""
        if self.render_mode != "human":
            return self.game.position.fen
        print(self.game.position.fen)
        return None

    def close(self) -> None:
        pass


env = TiaojiaEnv  # the name under which PettingZoo's own games are made
