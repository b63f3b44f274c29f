"""Any game as a PettingZoo environment."""

from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from ._actions import Turn
from ._arguments import Name
from ._native import Board, IllegalMoveError

Observation = dict[str, NDArray[np.int8]]

RENDER_MODES = ["ansi", "human"]
# The planes of an observation. The first four are own men, own kings, other men and other kings.
JUMPER, JUMPED, PLAYED, IS_BLACK = range(4, 8)
PLANES = 8


class Environment(AECEnv[str, Any, Any]):
    """See `crownhead.env`. `board` is the game as it stood when the turn began."""

    def __init__(self, game: Name, render_mode: str | None) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        if render_mode not in [None, *RENDER_MODES]:
            raise ValueError(f"render_mode is 'ansi' or 'human', not {render_mode!r}")
        self.render_mode = render_mode
        self.board = Board(game)
        self.metadata = {
            "name": f"crownhead_{self.board.game}_v1",
            "render_modes": RENDER_MODES,
            "is_parallelizable": False,
        }
        squares = self.board.squares
        width, height = (1 + max(axis) for axis in zip(*squares.values(), strict=True))
        self._cells = {name: (height - 1 - rank, file) for name, (file, rank) in squares.items()}
        self._names = list(squares)
        self._empty = np.zeros((height, width, PLANES), np.int8)
        for cell in self._cells.values():
            self._empty[*cell, PLAYED] = 1
        self._action_count = len(squares) ** 2 + 1
        self.possible_agents = sorted(["black", "white"], key=self.board.to_move.__ne__)
        self.action_spaces = {
            agent: spaces.Discrete(self._action_count) for agent in self.possible_agents
        }
        self.observation_spaces = {agent: self._new_space() for agent in self.possible_agents}
        self.reset()

    def _new_space(self) -> spaces.Dict:
        planes = spaces.Box(0, 1, self._empty.shape, np.int8)
        mask = spaces.Box(0, 1, (self._action_count,), np.int8)
        return spaces.Dict({"observation": planes, "action_mask": mask})

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Begins a game, from `options["fen"]` if that is given. No game here needs the seed."""
        self.board = self.board._starting_from((options or {}).get("fen"))
        self.agents = self.possible_agents.copy()
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {} for agent in self.agents}
        self._begin_turn()

    def _begin_turn(self) -> None:
        result = self.board.result
        self._turn = Turn(self.board, len(self._names))
        self.agent_selection = self.board.to_move
        self.terminations = dict.fromkeys(self.agents, result is not None)
        self.rewards = {agent: _reward(agent, result) for agent in self.agents}
        self._accumulate_rewards()

    def step(self, action: int | None) -> None:
        """Takes an action. Raises IllegalMoveError, and changes nothing, if the mask forbids it."""
        if not self.agents:
            raise IllegalMoveError("the game is over: call reset()")
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
            return
        legal = self._turn.legal_actions()
        if action is None or action not in legal:
            raise IllegalMoveError(f"action {action} is not legal here: the mask allows {legal}")
        if move := self._turn.take(int(action)):
            self.board.push(move)
            self._begin_turn()
            if self.render_mode == "human":
                self.render()

    def observe(self, agent: str) -> Observation:
        """The board with White at the bottom, as planes, and the mask of the agent's actions."""
        planes = self._empty.copy()
        planes[:, :, IS_BLACK] = agent == "black"
        pieces = self.board.piece_map()
        if visited := [self._names[square] for square in self._turn.visited()]:
            pieces[visited[-1]] = pieces.pop(visited[0])
            planes[*self._cells[visited[-1]], JUMPER] = 1
        for name, letter in pieces.items():
            is_others = letter.lower() != agent[0]
            planes[*self._cells[name], 2 * is_others + letter.isupper()] = 1
        for square in self._turn.captured():
            planes[*self._cells[self._names[square]], JUMPED] = 1
        mask = np.zeros(self._action_count, np.int8)
        if agent == self.board.to_move:
            mask[self._turn.legal_actions()] = 1
        return {"observation": planes, "action_mask": mask}

    def render(self) -> str | None:
        """Prints the board in the mode "human", and otherwise returns it as text."""
        if self.render_mode != "human":
            return str(self.board)
        print(self.board, end="\n\n")
        return None

    def close(self) -> None:
        """Does nothing, since the environment holds no resources."""


def _reward(agent: str, result: str | None) -> float:
    if result in (None, "draw"):
        return 0.0
    return 1.0 if result == agent else -1.0
