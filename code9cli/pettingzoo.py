"""Code 9 Attack as a PettingZoo AEC environment, under the extra `pettingzoo`. See docs/library.md."""

from collections.abc import Mapping
from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from code9cli.api import deal
from code9cli.arena.game import RefereedGame
from code9cli.collection.statistics import POINT, points_of
from code9cli.game.board import NEIGHBOURS, RANK_OF, Mailbox
from code9cli.game.cards import CARD_NAMES, DIRECTIONS, EMPTY, SUITS
from code9cli.game.deal import batch_seed
from code9cli.game.errors import Fault
from code9cli.game.moves import MOVE_NAMES, PASS, card_of, is_exit, target_of, victim_of
from code9cli.game.position import Position
from code9cli.game.resolve import resolve
from code9cli.record.record import Record, random_seed

__all__ = ["env"]

_OFF = len(DIRECTIONS)
_PASS = 9 * (_OFF + 1)
_PLANES = 37

_Observation = dict[str, NDArray[np.int8]]


def env(players: int = 2, render_mode: str | None = None) -> Any:
    """A new AEC environment. Raises ValueError.

    Beyond PettingZoo's methods it has `record()`, `move_of(action)` and `action_of(move)`, and
    `reset(options={"position": position})` starts from a Position or its word.
    """
    return _Wrapper(_Environment(players, render_mode))


class _Wrapper(OrderEnforcingWrapper):  # type: ignore[misc]
    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__

    # Without it, unpickling would look this name up in an inner environment that is not there yet.
    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state)

    def __str__(self) -> str:
        return str(self.env)


class _Environment(AECEnv):  # type: ignore[misc]
    metadata: ClassVar = {"name": "code9_v1", "render_modes": ["ansi", "human"], "is_parallelizable": False}

    def __init__(self, players: int, render_mode: str | None) -> None:
        if players not in (2, 3, 4) or render_mode not in (None, "ansi", "human"):
            raise ValueError("a game is for 2, 3 or 4 players, and render_mode is None, 'ansi' or 'human'")
        self.render_mode = render_mode
        self.possible_agents = [f"player_{seat}" for seat in range(players)]
        self.action_spaces = {agent: spaces.Discrete(_PASS + 1) for agent in self.possible_agents}
        shapes = {"observation": (6, 6, _PLANES), "action_mask": (_PASS + 1,)}
        self.observation_spaces = {
            agent: spaces.Dict({name: spaces.Box(0, 1, shape, np.int8) for name, shape in shapes.items()})
            for agent in self.possible_agents
        }
        self._seed, self._deals = random_seed(), 0

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Mapping[str, Any] | None = None) -> None:
        if seed is not None:
            self._seed, self._deals = str(seed), 0
        self.agents = self.possible_agents[:]
        self._game = RefereedGame(self._start((options or {}).get("position")))
        self.rewards, self._cumulative_rewards = (
            dict.fromkeys(self.agents, 0.0),
            dict.fromkeys(self.agents, 0.0),
        )
        self.terminations, self.truncations = (
            dict.fromkeys(self.agents, False),
            dict.fromkeys(self.agents, False),
        )
        self.infos: dict[str, dict[str, object]] = {agent: {} for agent in self.agents}
        self._begin_turn()

    def _start(self, position: Position | str | None) -> Record:
        if position is None:
            self._deals += 1
            return deal(batch_seed(self._seed, self._deals), players=self.agents)
        start = position if isinstance(position, Position) else Position(position)
        if len(start.order) != len(self.agents):
            raise ValueError(f"the position is for {len(start.order)} players, not {len(self.agents)}")
        return deal(start, players=self.agents)

    def move_of(self, action: int) -> str:
        """The written move that an action stands for now. Raises ValueError if it is not legal."""
        if int(action) not in self._legal:
            raise ValueError(f"action {action} is not legal here")
        return MOVE_NAMES[self._legal[int(action)]]

    def action_of(self, move: str) -> int:
        """The action for a move in any accepted spelling. Raises IllegalMove."""
        try:
            return _action(self._game.board, resolve(self._game.board, move.strip()))
        except Fault as fault:
            raise fault.as_illegal_move() from None

    def step(self, action: int | None) -> None:
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
            return
        if action is not None and int(action) in self._legal:
            self._game.make(self._legal[int(action)])
        else:
            self._game.forfeit(self._game.board.seat)
        self._begin_turn()

    def _begin_turn(self) -> None:
        board, players = self._game.board, len(self.possible_agents)
        self.agent_selection = self.possible_agents[board.seat]
        self._legal = (
            {} if self._game.is_over() else {_action(board, move): move for move in board.legal_moves()}
        )
        if not self._legal:
            for agent, points in zip(
                self.agents, points_of(self.record().result, board.order) or (), strict=True
            ):
                self.rewards[agent] = (points * players / POINT - 1) / (players - 1)
                self.terminations[agent] = True
            self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> _Observation:
        board, seat = self._game.board, self.possible_agents.index(agent)
        suits = (
            board.order[seat:]
            + board.order[:seat]
            + "".join(suit for suit in SUITS if suit not in board.order)
        )
        planes, mask = np.zeros((36, _PLANES), np.int8), np.zeros(_PASS + 1, np.int8)
        for square, card in enumerate(board.grid()):
            if card != EMPTY:
                planes[square, suits.index(SUITS[card // 9]) * 9 + card % 9] = 1
        if seat == board.seat:
            planes[:, -1] = 1
            mask[list(self._legal)] = 1
        return {"observation": planes.reshape(6, 6, _PLANES), "action_mask": mask}

    def record(self) -> Record:
        return self._game.record()

    def render(self) -> str | None:
        names = [CARD_NAMES[card] for card in self._game.board.grid()]
        grid = "\n".join(" ".join(names[row : row + 6]) for row in range(0, 36, 6))
        if self.render_mode != "human":
            return grid
        print(grid, end="\n\n")
        return None

    def close(self) -> None:
        """It holds nothing to release."""


def _action(board: Mailbox, move: int) -> int:
    """Five for each rank, from the ace: a step or capture in each direction, and leaving the grid."""
    if move == PASS:
        return _PASS
    card, victim = card_of(move), victim_of(move)
    square = target_of(move) if victim == EMPTY else board.squares[victim]
    near = [NEIGHBOURS[4 * board.squares[card] + way] for way in range(_OFF)]
    return RANK_OF[card] * (_OFF + 1) + (_OFF if is_exit(move) else near.index(square))
