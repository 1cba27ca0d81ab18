"""Many learners' deals at once: in Rust where it can be done, and else one `Single` after another."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, Literal

import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, SyncVectorEnv, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from remeld._core import Episodes, NativeBot
from remeld._play.game import MOST_SEED, checked_seed
from remeld._play.scoring import ending_of, score_deal
from remeld._support.messages import shown, unknown, whole
from remeld._variants.lookup import VariantLike, resolve
from remeld.env._encoding import Observation
from remeld.env._episodes import Reward, checked_options, needs_reset
from remeld.env._learner import MOST_IGNORED, Illegal, Learner
from remeld.env._single import Info, Single
from remeld.errors import InputError

MOST_ENVS, MOST_THREADS = 2**16, 1024
Flags = NDArray[np.bool_]
Stepped = tuple[Observation, NDArray[np.float64], Flags, Flags, Info]
Seeds = int | Sequence[int | None] | None
_MODES = {mode.value: mode for mode in AutoresetMode}


def vector(
    variant: VariantLike,
    envs: int = 256,
    players: int | None = None,
    *,
    opponents: object = "greedy",
    seat: int = 0,
    reward: Reward = "wins",
    skip_forced: bool = False,
    illegal: Illegal = "ignore",
    autoreset_mode: AutoresetMode | Literal["NextStep", "SameStep", "Disabled"] = "NextStep",
    threads: int | None = None,
    allow_missed_plays: bool = False,
    **options: object,
) -> "Vector | SerialVector":
    """A `gymnasium.vector.VectorEnv` that behaves as `envs` of `single` do in a `SyncVectorEnv`.

    Rust steps them on `threads`, by default all cores, unless the variant's per-move hooks or the opponents need
    Python. `is_native` says which.
    """
    learner = Learner(resolve(variant, players, options), opponents, seat, reward, skip_forced, illegal)
    envs = whole(envs, "envs", 1, MOST_ENVS)
    threads = None if threads is None else whole(threads, "threads", 1, MOST_THREADS)
    if not isinstance(autoreset_mode, AutoresetMode) and autoreset_mode not in list(_MODES):
        raise InputError(unknown("autoreset mode", autoreset_mode, _MODES))
    learner.check_veto(allow_missed_plays)
    mode, bots = AutoresetMode(autoreset_mode), learner.lineup.natives
    return SerialVector(learner, envs, mode) if bots is None else Vector(learner, envs, mode, bots, threads)


def _checked_actions(learner: Learner, given: ArrayLike, masks: Flags) -> tuple[NDArray[np.int64], Flags]:
    """The actions, and which of them are offered."""
    count, size = masks.shape
    try:
        actions = np.asarray(given)
    except (TypeError, ValueError):
        actions = np.array(None)
    if actions.shape != (count,) or actions.dtype.kind not in "iu" or actions.min() < 0 or actions.max() >= size:
        raise InputError(f"expected {count} actions, each a whole number from 0 to {size - 1}, not {shown(given)}")
    offered = masks[np.arange(count), actions]
    if learner.is_strict and not offered.all():
        index = int(offered.argmin())
        raise learner.slots.refusal(int(actions[index]), masks[index], f"in environment {index}")
    return actions.astype(np.int64), offered


def _checked_seeds(seed: Seeds, count: int) -> list[int | None]:
    if seed is None:
        return [None] * count
    if not isinstance(seed, list | tuple):
        first = whole(seed, "the seed", 0, MOST_SEED)
        return [(first + index) & MOST_SEED for index in range(count)]
    if len(seed) != count:
        raise InputError(f"there are {len(seed)} seeds for {count} environments")
    return [None if one is None else checked_seed(one) for one in seed]


def _marked(ignored: Flags) -> Info:
    return {"illegal": ignored, "_illegal": ignored.copy()} if ignored.any() else {}


class SerialVector(SyncVectorEnv):  # type: ignore[misc]
    """What `vector` makes where every move needs Python."""

    is_native = False

    def __init__(self, learner: Learner, count: int, mode: AutoresetMode) -> None:
        super().__init__([partial(Single, learner)] * count, autoreset_mode=mode)
        self._learner, self.rules = learner, learner.rules
        self.cards, self.layout = learner.slots.cards, dict(learner.slots.layout)

    def action_masks(self) -> Flags:
        return np.stack(self.call("action_masks"))

    def reset(self, *, seed: Seeds = None, options: Mapping[str, Any] | None = None) -> tuple[Observation, Info]:
        seeds, options = _checked_seeds(seed, self.num_envs), dict(checked_options(options))
        begun: tuple[Observation, Info] = super().reset(seed=seeds, options=options)
        return begun

    def step(self, actions: ArrayLike) -> Stepped:
        stepped: Stepped = super().step(_checked_actions(self._learner, actions, self.action_masks())[0])
        return stepped


class Vector(VectorEnv):  # type: ignore[misc]
    """What `vector` makes where Rust can make every move. Python only scores the deals that a step has ended."""

    is_native = True
    _masks: Flags

    def __init__(
        self, learner: Learner, count: int, mode: AutoresetMode, bots: Sequence[NativeBot], threads: int | None
    ) -> None:
        slots = learner.slots
        self._learner, self.rules, self.cards, self.layout = learner, learner.rules, slots.cards, dict(slots.layout)
        self.num_envs, self.autoreset_mode, self.metadata = count, mode, {"autoreset_mode": mode, "render_modes": []}
        self.single_observation_space, self.single_action_space = slots.box(), spaces.Discrete(slots.size)
        self.observation_space = batch_space(self.single_observation_space, count)
        self.action_space = batch_space(self.single_action_space, count)
        self._core = Episodes(slots.core, bots, learner.seat, learner.skips_forced, count, threads)
        self._over, self._ignored = np.zeros(count, np.bool_), np.zeros(count, np.int64)
        self.reset(seed=[checked_seed(None) for _ in range(count)])

    def action_masks(self) -> Flags:
        """A row for each environment, as `single` gives it."""
        return self._masks.copy()

    def reset(self, *, seed: Seeds = None, options: Mapping[str, Any] | None = None) -> tuple[Observation, Info]:
        """Resets environment `i` with `seed + i`, or with its own seed of a list.

        The option `deal` is as in `single`, and `reset_mask` says which environments to reset.
        """
        count, options = self.num_envs, checked_options(options)
        seeds, chosen = _checked_seeds(seed, count), options.get("reset_mask", np.ones(count, np.bool_))
        if not (isinstance(chosen, np.ndarray) and chosen.shape == (count,) and chosen.dtype == np.bool_):
            raise InputError(f"expected reset_mask to be an array of {count} booleans, not {shown(chosen)}")
        if options.get("game") is not None:
            raise InputError("a vector environment cannot go on from a given game; single can")
        deal = whole(options.get("deal", 0), "the deal", 0, MOST_SEED)
        for index in chosen.nonzero()[0].tolist():
            if seeds[index] is not None or "deal" in options:
                self._core.seek(index, seeds[index], deal)
        if seed is not None and not isinstance(seed, list | tuple):
            super().reset(seed=seeds[0])
        observations, *_, infos = self._advance(np.where(chosen, Episodes.BEGIN, Episodes.WAIT))
        return observations, self._with_masks(infos, chosen.copy())

    def step(self, actions: ArrayLike) -> Stepped:
        """Takes an action in each environment. A faulty array changes none of them."""
        if self.autoreset_mode is AutoresetMode.DISABLED and self._over.any():
            raise needs_reset(f"the episode of environment {self._over.argmax()}")
        commands, offered = _checked_actions(self._learner, actions, self._masks)
        commands[~offered], commands[self._over] = Episodes.WAIT, Episodes.BEGIN
        self._ignored = np.where(offered, 0, self._ignored + 1)
        observations, rewards, terminated, truncated, infos = self._advance(commands)
        for index in (self._ignored == MOST_IGNORED).nonzero()[0].tolist():
            terminated[index] = self._over[index] = self._masks[index] = True
            rewards[index] = self._learner.reward_for_giving_up
        ignored, every = ~offered, np.ones(self.num_envs, np.bool_)
        if self.autoreset_mode is AutoresetMode.SAME_STEP and (over := self._over.copy()).any():
            final = self._with_masks(infos, over.copy()) | _marked(ignored & over)
            last, ignored = observations, ignored & ~over
            observations, *_, infos = self._advance(np.where(over, Episodes.BEGIN, Episodes.WAIT))
            infos |= {"final_info": final, "_final_info": over}
            for index in over.nonzero()[0].tolist():
                self._add_info(infos, {"final_obs": last[index]}, index)
        return observations, rewards, terminated, truncated, self._with_masks(infos, every) | _marked(ignored)

    def __repr__(self) -> str:
        return f"<{self.num_envs} environments of {self._learner}>"

    def _advance(self, commands: NDArray[np.int64]) -> Stepped:
        count, learner = self.num_envs, self._learner
        rows, masks, reports = self._core.advance(commands.tolist())
        self._masks = np.frombuffer(masks, np.bool_).reshape(count, -1)
        rewards, terminated, truncated = np.zeros(count), np.zeros(count, np.bool_), np.zeros(count, np.bool_)
        for index, report in reports:
            self._over[index], self._ignored[index] = not isinstance(report, int), 0
        self._masks[self._over] = True
        infos: Info = {}
        for index, report in reports:
            if report is None:
                raise learner.never_moves()
            if isinstance(report, int):
                self._add_info(infos, {"deal": np.uint64(report)}, index)
            elif isinstance(report, str):
                truncated[index] = True
                self._add_info(infos, {"truncated": report}, index)
            else:
                result = score_deal(ending_of(learner.rules, report))
                rewards[index], terminated[index] = learner.reward(result), True
                self._add_info(infos, {"result": result}, index)
        return np.frombuffer(rows, np.uint8).reshape(count, -1), rewards, terminated, truncated, infos

    def _with_masks(self, infos: Info, present: Flags) -> Info:
        return infos | {"action_mask": (self._masks & present[:, None]).view(np.int8), "_action_mask": present}
