"""Gymnasium's side of a deal: one learner among bots, on a `Game`."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from remeld._bots.entrants import Bot
from remeld._core import Episodes
from remeld._play.game import Game
from remeld._variants.lookup import VariantLike, resolve
from remeld.env._choice import Choice, first_choice
from remeld.env._encoding import Observation
from remeld.env._episodes import (
    RENDER_MODES,
    NextDeal,
    RenderMode,
    Reward,
    checked_options,
    checked_render_mode,
    needs_reset,
    next_game,
    rendered,
)
from remeld.env._learner import MOST_IGNORED, Illegal, Learner
from remeld.env._registration import spec_of
from remeld.errors import EndlessDeal, InputError, SearchLimit

Info = dict[str, Any]


def single(
    variant: VariantLike,
    players: int | None = None,
    *,
    opponents: object = "greedy",
    seat: int = 0,
    reward: Reward = "wins",
    skip_forced: bool = False,
    illegal: Illegal = "ignore",
    render_mode: RenderMode | None = None,
    allow_missed_plays: bool = False,
    **options: object,
) -> "Single":
    """A `gymnasium.Env` in which a learner plays deals against `opponents`. Further keywords are the variant's options.

    `skip_forced` takes each step that has only one action. An action that is not offered changes nothing: it is marked
    in `info["illegal"]`, or with `illegal="raise"` it raises `IllegalMove`. After 1,000 in a row the learner has
    lost. The other arguments are those of `env`.
    """
    rules = resolve(variant, players, options)
    learner = Learner(rules, opponents, seat, reward, skip_forced, illegal)
    learner.check_veto(allow_missed_plays)
    made = Single(learner, render_mode)
    arguments = {"opponents": opponents, "seat": learner.seat, "reward": reward, "skip_forced": skip_forced}
    arguments |= {"illegal": illegal, "render_mode": render_mode, "allow_missed_plays": allow_missed_plays}
    made.spec = spec_of(rules, arguments)
    return made


class _Episode:
    """A game, the bots that remember it, and the learner's `choice` unless it is over."""

    def __init__(self, learner: Learner, game: Game) -> None:
        self._learner, self.game = learner, game.copy()
        self._bots: dict[int, Bot] = {}
        self.choice = self._await_turn(self.game)

    def step(self, slot: int | None) -> None:
        """Takes an offered action, or none, and goes on until the learner is needed. An error changes nothing."""
        game, choice = self.game, self.choice
        while choice and slot is not None:
            if isinstance(following := choice.after(slot), Choice):
                choice = following
            else:
                game = game.copy()
                game.apply(following)
                choice = self._await_turn(game)
            slot = self.skipped(choice)
        self.game, self.choice = game, choice

    def skipped(self, choice: Choice | None) -> int | None:
        return choice.forced if choice and self._learner.skips_forced else None

    def _await_turn(self, game: Game) -> Choice | None:
        learner, bots = self._learner, self._bots
        while not game.is_over:
            if (seat := game.seat) == learner.seat:
                return first_choice(game.view(seat), learner.slots)
            if seat not in bots:
                bots[seat] = learner.lineup.seated(game, seat)
            learner.lineup.move(game, bots[seat])
        return None


def _start_episode(learner: Learner, game: Game) -> _Episode:
    """A deal with no decision keeps its first forced step, so that its result is not lost."""
    episode = _Episode(learner, game)
    if (slot := episode.skipped(episode.choice)) is None:
        return episode
    with suppress(EndlessDeal, SearchLimit):
        episode.step(slot)
        if episode.choice:
            return episode
    return _Episode(learner, game)


class Single(gymnasium.Env):  # type: ignore[misc]
    """The environment that `single` makes. `layout` and `cards` are as in `Environment`."""

    metadata: dict[str, Any] = {"render_modes": RENDER_MODES, "render_fps": 1}  # noqa: RUF012
    _episode: _Episode

    def __init__(self, learner: Learner, render_mode: RenderMode | None = None) -> None:
        self._learner, self.render_mode, slots = learner, checked_render_mode(render_mode), learner.slots
        self.rules, self.cards, self.layout = learner.rules, slots.cards, dict(slots.layout)
        self.observation_space, self.action_space = slots.box(), gymnasium.spaces.Discrete(slots.size)
        # Some versions of Gymnasium's vector environments write to it.
        self.metadata = dict(self.metadata)
        self._series: NextDeal = None, 0
        self._ignored = 0
        self.reset()

    @property
    def game(self) -> Game:
        """A copy of the deal as it stands, with every hand."""
        return self._episode.game.copy()

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are offered. Once the episode is over they are all true, so that a sampler has a choice."""
        choice = self._episode.choice
        return np.frombuffer(choice.mask, np.bool_).copy() if choice else np.ones(self._learner.slots.size, np.bool_)

    def reset(self, *, seed: int | None = None, options: Mapping[str, Any] | None = None) -> tuple[Observation, Info]:
        """As `Environment.reset`, but a deal that ends before the learner's first turn is passed over."""
        game, series = next_game(self.rules, self._series, seed, options)
        for _ in range(Episodes.MOST_PASSED_OVER):
            if (episode := _start_episode(self._learner, game)).choice:
                break
            if checked_options(options).get("game") is not None:
                raise InputError(f"that game ends before seat {self._learner.seat} has a turn")
            game, series = next_game(self.rules, series, None, None)
        else:
            raise self._learner.never_moves()
        super().reset(seed=None if seed is None else int(seed))
        self._episode, self._series, self._ignored = episode, series, 0
        return self._observation(), self._info(deal=np.uint64(game.deal))

    def step(self, action: int | np.integer[Any]) -> tuple[Observation, float, bool, bool, Info]:
        """Takes an action, and lets the opponents move if it completes the learner's turn."""
        episode, learner = self._episode, self._learner
        if episode.choice is None:
            raise needs_reset()
        if not episode.choice.mask[slot := learner.slots.read(action)]:
            if learner.is_strict:
                raise learner.slots.refusal(slot, episode.choice.mask)
            self._ignored += 1
            if self._ignored == MOST_IGNORED:
                observation, episode.choice = self._observation(), None
                return observation, learner.reward_for_giving_up, True, False, self._info(illegal=True)
            return self._observation(), 0.0, False, False, self._info(illegal=True)
        try:
            episode.step(slot)
        except (EndlessDeal, SearchLimit) as error:
            return self._truncated(str(error))
        self._ignored = 0
        if self.render_mode == "human":
            self.render()
        if (result := episode.game.result) is None:
            return self._observation(), 0.0, False, False, self._info()
        return self._observation(), learner.reward(result), True, False, self._info(result=result)

    def render(self) -> str | None:
        """The deal as the learner sees it: given in the mode "ansi", and printed in the mode "human"."""
        return rendered(self._episode.game.view(self._learner.seat), self._episode.choice, self.render_mode)

    def __repr__(self) -> str:
        return f"<Single environment of {self._learner}>"

    def _truncated(self, why: str) -> tuple[Observation, float, bool, bool, Info]:
        observation, self._episode.choice = self._observation(), None
        return observation, 0.0, False, True, self._info(truncated=why)

    def _observation(self) -> Observation:
        if choice := self._episode.choice:
            return choice.observation()
        return self._learner.slots.observe(self._episode.game.view(self._learner.seat))

    def _info(self, **entries: object) -> Info:
        return {"action_mask": self.action_masks().view(np.int8), **entries}
