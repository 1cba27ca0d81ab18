"""PettingZoo's side of a deal: agents, spaces and rewards."""

from collections.abc import Mapping
from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from remeld._core import Action, Card
from remeld._play.game import Game, Move
from remeld._support.messages import shown, unknown
from remeld._variants.lookup import VariantLike, resolve
from remeld._variants.rules import Rules
from remeld._veto_audit.sample_deals import check_missed_plays
from remeld.env._choice import Choice, first_choice
from remeld.env._encoding import Observation, slots_of
from remeld.env._episodes import (
    RENDER_MODES,
    NextDeal,
    RenderMode,
    Reward,
    checked_render_mode,
    checked_reward,
    needs_reset,
    next_game,
    rendered,
    reward_of,
)
from remeld.errors import EndlessDeal, IllegalMove, InputError, SearchLimit

_MASKED = np.dtype(np.int8)


def env(
    variant: VariantLike,
    players: int | None = None,
    *,
    reward: Reward = "wins",
    render_mode: RenderMode | None = None,
    allow_missed_plays: bool = False,
    **options: object,
) -> "Environment":
    """An environment whose episode is one deal of `variant`. Further keywords are the variant's options.

    At the end, `reward="wins"` gives winners 1 and the rest -1; `"score"` gives scores, signed so that more is better.
    A veto that hides legal plays from the masks is refused, unless `allow_missed_plays`.
    """
    return Environment(resolve(variant, players, options), reward, render_mode, allow_missed_plays=allow_missed_plays)


class Environment(AECEnv):  # type: ignore[misc]
    """The AEC environment that `env` makes. `layout` gives the slice of each part of an observation.

    `cards` are the cards that its parts count, in order.
    """

    metadata: ClassVar[dict[str, Any]] = {
        "name": "remeld_v0",
        "render_modes": RENDER_MODES,
        "is_parallelizable": False,
    }

    agent_selection: str
    _game: Game
    _choice: Choice | None

    def __init__(
        self,
        rules: Rules,
        reward: Reward = "wins",
        render_mode: RenderMode | None = None,
        *,
        allow_missed_plays: bool = False,
    ) -> None:
        rules = resolve(rules, None, {})
        check_missed_plays(rules, "masks", allow_missed_plays)
        self.rules, self._reward = rules, checked_reward(rules, reward)
        self.render_mode, self._slots = checked_render_mode(render_mode), slots_of(rules)
        self.cards, self.layout = self._slots.cards, dict(self._slots.layout)
        self.possible_agents = [f"player_{seat}" for seat in range(rules.players)]
        self._seats = {agent: seat for seat, agent in enumerate(self.possible_agents)}
        self.action_spaces = {agent: spaces.Discrete(self._slots.size) for agent in self.possible_agents}
        self.observation_spaces = {agent: self._observation_space() for agent in self.possible_agents}
        self.state_space = self._slots.box(rules.players)
        self._series: NextDeal = None, 0
        self.reset()

    @property
    def game(self) -> Game:
        """A copy of the deal as it stands. It holds every hand, so give an agent no more than its `view`."""
        return self._game.copy()

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[self.possible_agents[self._seat(agent)]]

    def action_space(self, agent: str) -> spaces.Discrete:
        return self.action_spaces[self.possible_agents[self._seat(agent)]]

    def reset(self, seed: int | None = None, options: Mapping[str, Any] | None = None) -> None:
        """Starts deal 0 of `seed`, or else the next deal of the last seed.

        The option `deal` gives another deal's number, and `game` a `Game` to go on from. Others are ignored.
        """
        game, series = next_game(self.rules, self._series, seed, options)
        self._begin_move(game)
        self._series = series
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict(self.rewards)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict(self.terminations)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        """The agent's view as numbers, and the mask of its actions: all 0 unless it is to move."""
        choice = self._choice
        if choice is not None and agent == self.agent_selection:
            numbers, mask = choice.observation(), choice.mask.copy()
        else:
            numbers, mask = self._slots.observe(self._game.view(self._seat(agent))), bytearray(self._slots.nothing)
        return {"observation": numbers, "action_mask": np.frombuffer(mask, _MASKED)}

    def state(self) -> Observation:
        """Every agent's observation, in order of seat. It shows all the hands, so it is for a critic."""
        return np.concatenate([self.observe(agent)["observation"] for agent in self.possible_agents])

    def step(self, action: int | np.integer[Any] | None) -> None:
        """Takes an action for the selected agent. One that is not offered raises `IllegalMove` and changes nothing."""
        if self._choice is None:
            return self._retire_agent(action)
        self._take(self._choice, action)
        if self.render_mode == "human":
            self.render()

    def _take(self, choice: Choice, action: int | np.integer[Any] | None) -> None:
        if not choice.mask[slot := self._slots.read(action)]:
            raise self._slots.refusal(slot, choice.mask)
        try:
            following = choice.after(slot)
            if isinstance(following, Choice):
                self._choice = following
                return None
            game = self._game.copy()
            game.apply(following)
            if (result := game.result) is None:
                return self._begin_move(game)
        except (EndlessDeal, SearchLimit) as error:
            return self._finish(self.truncations, {"truncated": str(error)})
        self._game = game
        self.rewards = {agent: reward_of(self.rules, self._reward, result, self._seats[agent]) for agent in self.agents}
        self._accumulate_rewards()
        return self._finish(self.terminations, {"result": result})

    def action_of(self, card: Card | str) -> int:
        """The action that chooses `card`."""
        if (slot := self._slots.of_card.get(Card(card))) is None:
            raise InputError(f"the deck has no {Card(card)}")
        return slot

    def actions_for(self, move: Move) -> list[int]:
        """The actions that complete `move`, such as a bot's, from here. The engine arranges a play's table anew."""
        if self._choice is None:
            raise IllegalMove("the episode is over", "deal_over")
        action, slots = move if isinstance(move, Action) else Action(move), []
        point: Choice | Action = self._choice
        while isinstance(point, Choice):
            if (slot := point.step_towards(action)) is None:
                raise IllegalMove(f"no actions lead from here to {shown(action)}")
            slots.append(slot)
            point = point.after(slot)
        return slots

    def render(self) -> str | None:
        """The deal as the selected agent sees it: given in the mode "ansi", and printed in the mode "human"."""
        return rendered(self._game.view(self._seat(self.agent_selection)), self._choice, self.render_mode)

    def close(self) -> None:
        """Does nothing: there is nothing to release."""

    def __repr__(self) -> str:
        return f"<Environment of {self.rules.variant} for {self.rules.players}, rewarding {self._reward}>"

    def _observation_space(self) -> spaces.Dict:
        mask = spaces.Box(0, 1, (self._slots.size,), np.int8)
        return spaces.Dict({"observation": self._slots.box(), "action_mask": mask})

    def _seat(self, agent: str) -> int:
        if not isinstance(agent, str) or agent not in self._seats:
            raise InputError(unknown("agent", agent, self._seats))
        return self._seats[agent]

    def _begin_move(self, game: Game) -> None:
        seat = game.seat
        self._choice = first_choice(game.view(seat), self._slots)
        self._game, self.agent_selection = game, self.possible_agents[seat]

    def _finish(self, flags: dict[str, bool], info: dict[str, Any]) -> None:
        self._choice = None
        for agent in self.agents:
            flags[agent], self.infos[agent] = True, dict(info)

    def _retire_agent(self, action: object) -> None:
        if not self.agents:
            raise needs_reset()
        if action is not None:
            raise IllegalMove(f"the episode is over, so the only action is None, not {shown(action)}", "deal_over")
        self._was_dead_step(None)
