"""The settings of one learner's place among bots."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, Literal

from msgspec import structs

from remeld._bots.lineup import Lineup
from remeld._core import CardSet, Episodes
from remeld._play.game import Game
from remeld._play.scoring import score_resignation
from remeld._support.messages import counted, shown, unknown, whole
from remeld._variants.rules import Rules
from remeld._veto_audit.sample_deals import check_missed_plays
from remeld.env._encoding import slots_of
from remeld.env._episodes import Reward, checked_reward, reward_of
from remeld.errors import InputError
from remeld.plugin._results import Result

Illegal = Literal["ignore", "raise"]
_ILLEGAL = ("ignore", "raise")
MOST_IGNORED = 1000
"""A learner that takes so many actions in a row that are not offered has given up, and loses."""


class Learner:
    """Checks what `single` and `vector` are both given. `lineup` has a bot in every seat; the learner's is idle."""

    def __init__(
        self, rules: Rules, opponents: object, seat: int, reward: Reward, skip_forced: bool, illegal: Illegal
    ) -> None:
        self._given = rules, opponents, seat, reward, skip_forced, illegal
        self.rules, self.slots, self._reward = rules, slots_of(rules), checked_reward(rules, reward)
        self.seat = whole(seat, "the seat", 0, rules.players - 1)
        if not isinstance(skip_forced, bool):
            raise InputError(f"skip_forced must be true or false, not {shown(skip_forced)}")
        if illegal not in _ILLEGAL:
            raise InputError(unknown("setting of illegal", illegal, _ILLEGAL))
        self.skips_forced, self.is_strict = skip_forced, illegal == "raise"
        if isinstance(opponents, str):
            opponents = opponents.split(",")
        bots = list(opponents) if isinstance(opponents, Sequence) else [opponents]
        if len(bots) not in (1, rules.players - 1):
            others = counted(rules.players - 1, "opponent")
            raise InputError(f"there are {len(bots)} bots for {others}; give one each, or one for all")
        if len(bots) > 1:
            bots.insert(self.seat, bots[0])
        self.lineup = Lineup(bots, rules)

    def reward(self, result: Result) -> float:
        return reward_of(self.rules, self._reward, result, self.seat)

    def check_veto(self, allow_missed_plays: bool) -> None:
        check_missed_plays(self.rules, "masks", allow_missed_plays)
        check_missed_plays(self.rules, "bots", allow_missed_plays)

    @cached_property
    def reward_for_giving_up(self) -> float:
        """That of a loser who holds every card, so that playing on is never worse."""
        if self._reward == "wins":
            return -1.0
        rules, game = self.rules, Game(self.rules, seed=0)
        hands = [rules.cards if seat == self.seat else CardSet() for seat in range(rules.players)]
        game.resign(self.seat)
        points = tuple(map(rules.points, hands))
        ending = structs.replace(game._ending(), hands=tuple(hands), points=points)
        return min(self.reward(score_resignation(ending, self.seat)), -1.0)

    def never_moves(self) -> InputError:
        deals = f"{Episodes.MOST_PASSED_OVER} deals of {self.rules.variant}"
        return InputError(f"seat {self.seat} had no turn in {deals}, so there is nothing to learn")

    def __reduce__(self) -> tuple[Any, ...]:
        return Learner, self._given

    def __str__(self) -> str:
        return f"seat {self.seat} of {self.rules.variant} for {self.rules.players}, rewarding {self._reward}"
