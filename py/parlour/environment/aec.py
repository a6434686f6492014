"""A match behind PettingZoo's interface for games in which agents take turns."""

import operator
from collections.abc import Callable
from random import Random
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from parlour.core.errors import BadOption, Error, IllegalMove, about
from parlour.core.text import brief, listed
from parlour.core.tree import MAX_MOVES
from parlour.environment.encoding import Encoding
from parlour.environment.evenglow import EvenglowEncoding
from parlour.environment.evl import EvlEncoding
from parlour.environment.rewards import REWARDS
from parlour.match import AnyMatch

ENCODINGS: dict[str, Callable[[Any], Encoding[Any, Any]]] = {
    "evl": EvlEncoding,
    "evenglow": EvenglowEncoding,
}
RENDER_MODES = ("ansi", "human")
Observation = dict[str, NDArray[Any]]


class Environment(AECEnv[str, Observation, Any]):
    """Made by `parlour.env`. Whatever it refuses changes nothing."""

    match: AnyMatch
    """The game so far, with every card in it."""
    _worth: list[float]
    _chosen: list[int]
    """The actions taken so far towards the next move."""
    _legal: list[int]
    _views: dict[int, dict[str, bytes]]
    """By seat, kept until the next move."""

    def __init__(
        self,
        deal: Callable[..., AnyMatch],
        seed: int | None,
        reward: str,
        max_moves: int | None,
        render_mode: str | None,
    ) -> None:
        if reward not in list(REWARDS):
            raise BadOption(f"reward must be {listed(REWARDS, 'or')}, not {reward!r}")
        if render_mode not in (None, *RENDER_MODES):
            modes = listed(RENDER_MODES, "or")
            raise BadOption(f"render_mode must be {modes}, not {render_mode!r}")
        limit = MAX_MOVES if max_moves is None else _whole(max_moves)
        if limit is None or not 1 <= limit <= MAX_MOVES:
            raise BadOption(f"max_moves must be from 1 to {MAX_MOVES:,}, not {max_moves!r}")
        match = deal(seed=0)
        if match.to_move is None:
            raise BadOption("these options give a game that is over before it starts")
        if match.game.has_unseen(match.current):
            raise BadOption("an environment needs every card of its Deck, and ? is unseen", "Deck")

        self._deal, self._seeds = deal, Random()
        self._worth_of, self._max_moves = REWARDS[reward], limit
        self._encoding = ENCODINGS[match.game.key](match.current)
        self.action_names = self._encoding.names
        self.render_mode = render_mode
        self.metadata = {
            "name": f"{match.game.key}_v0",
            "render_modes": list(RENDER_MODES),
            "is_parallelizable": False,
        }
        self._seats = {f"player_{seat - 1}": seat for seat in match.seats}
        self.possible_agents = list(self._seats)
        self.action_spaces = {a: spaces.Discrete(len(self.action_names)) for a in self._seats}
        self.observation_spaces = {agent: self._new_space() for agent in self._seats}
        self._start(seed)

    def observation_space(self, agent: str) -> spaces.Space[Observation]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """`seed` fixes this deal, as it does for `parlour.new`, and those of later resets."""
        self._start(seed)
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> Observation:
        if agent not in self._seats:
            raise BadOption(f"there is no {agent!r} in this game, only {listed(self._seats)}")
        seat, acting = self._seats[agent], agent == self.agent_selection
        if seat not in self._views:
            self._views[seat] = self._encoding.view(self._position.seen_by(seat), seat)
        fields = self._views[seat] | self._encoding.in_hand(self._chosen if acting else ())
        numbers = bytearray().join([fields[name] for name in self._encoding.fields])
        mask = bytearray(len(self.action_names))
        for action in self._legal if acting else ():
            mask[action] = 1
        return {
            "observation": np.frombuffer(numbers, np.uint8),
            "action_mask": np.frombuffer(mask, np.int8),
        }

    def step(self, action: Any) -> None:
        agent = self.agent_selection
        if not self.agents:
            raise IllegalMove("the game is over: reset starts another")
        if self.terminations[agent] or self.truncations[agent]:
            if action is not None:
                raise IllegalMove(f"the game is over, so the only action for {agent} is None")
            self._was_dead_step(None)
            return
        if self.match.current != self._position or self.match.to_move is None:
            raise Error("the match was changed outside step: reset, and try moves on match.copy()")
        self._chosen.append(self._allowed(action))
        self._cumulative_rewards[agent] = 0.0
        move = self._encoding.move(self._chosen)
        if move is None:
            self._clear_rewards()
            self._legal = self._encoding.legal(self._position, self._chosen)
            return
        self.match.push(move)
        before, self._worth = self._worth, self._worth_of(self.match)
        self.rewards = dict(zip(self.agents, map(operator.sub, self._worth, before), strict=True))
        self._accumulate_rewards()
        self._begin_move()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        """The board as text, with the card of the seat to move. The mode "human" prints it."""
        if self.render_mode != "human":
            return str(self.match)
        print(self.match, end="\n\n")
        return None

    def close(self) -> None:
        """There is nothing to release, but PettingZoo asks for this beside `render`."""

    def actions_for(self, move: str) -> list[int]:
        """The actions that make a legal move, such as one from `parlour.best_move`."""
        with about(brief(str(move)) or "an empty move"):
            node = self.match.tree.after(self.match.end, self.match.read(move))
        return self._encoding.actions(node.move)

    def unpack(self, observation: NDArray[Any]) -> Observation:
        """The fields of an `observation` array, or of a batch of them, each in its own shape."""
        named, start = {}, 0
        for name, field in self._encoding.fields.items():
            run = observation[..., start : start + field.size]
            named[name] = run.reshape(observation.shape[:-1] + field.shape)
            start += field.size
        return named

    def _new_space(self) -> spaces.Space[Any]:
        fields = self._encoding.fields.values()
        high = np.concatenate([np.full(field.size, field.high, np.uint8) for field in fields])
        mask = spaces.Box(0, 1, (len(self.action_names),), np.int8)
        return spaces.Dict(observation=spaces.Box(0, high, dtype=np.uint8), action_mask=mask)

    def _start(self, seed: int | None) -> None:
        if seed is None:
            number = self._seeds.getrandbits(64)
        elif (given := _whole(seed)) is None:
            raise BadOption(f"seed must be a whole number, not {type(seed).__name__}")
        else:
            number, self._seeds = given, Random(given)
        self.match = self._deal(seed=number)
        self._worth = self._worth_of(self.match)
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {} for agent in self.agents}
        self._begin_move()

    def _begin_move(self) -> None:
        self._position, seat = self.match.current, self.match.to_move
        self._views, self._chosen, self._legal = {}, [], []
        if seat is None:
            self.terminations = dict.fromkeys(self.agents, True)
        elif self.match.end.ply >= self._max_moves:
            self.truncations = dict.fromkeys(self.agents, True)
        else:
            self._legal = self._encoding.legal(self._position, ())
        self.agent_selection = self.agents[(seat or 1) - 1]

    def _allowed(self, action: object) -> int:
        number, names = _whole(action), self.action_names
        if number is None or not 0 <= number < len(names):
            last = len(names) - 1
            raise IllegalMove(f"an action is a whole number from 0 to {last}, not {action!r}")
        if number not in self._legal:
            some = [f"{n} ({names[n]})" for n in sorted(self._legal)[:4]]
            more = [f"{len(self._legal) - len(some)} more"] * (len(self._legal) > len(some))
            raise IllegalMove(
                f"{self.agent_selection} cannot take action {number} ({names[number]}) now: "
                f"its action_mask allows {listed(some + more)}"
            )
        return number


def _whole(number: Any) -> int | None:
    """Python's or NumPy's whole number as Python's, and anything else as None."""
    try:
        return operator.index(number)
    except TypeError:
        return None
