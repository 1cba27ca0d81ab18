"""Finding the settings that refuse what a veto refuses."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from remeld._core import Play, Position
from remeld._variants.lookup import resolve
from remeld._variants.rules import Rules
from remeld.errors import IllegalMove, RemeldError

_MOST_SETTINGS = 3
# Settings that still differ from the veto on more than this share of the plays that it refused, or of those that it
# allowed, say something else.
_NEAR_ENOUGH = 0.2
_FROZEN = {"joker_rule": "frozen", "jokers_per_meld": None}, {"joker_rule": "frozen"}
# Of two that fit equally well, the earlier is named.
_OPTIONS: tuple[Mapping[str, object], ...] = (
    *({"min_run": least} for least in range(3, 7)),
    *({"min_group": least} for least in range(3, 5)),
    *({name: False} for name in ("groups", "runs", "repeat_suits", "opening_then_table")),
    *({"ace": ace} for ace in ("either", "low", "high")),
    *({"jokers_per_meld": most} for most in (1, 2)),
    *({"max_play": most} for most in range(3, 7)),
    *({"opening_jokers": rule} for rule in ("zero", "barred")),
    *(
        {**rule, **group}
        for group in ({}, *({"group_joker": rule} for rule in ("declared", "either", "both")))
        for rule in ({}, {"joker_rule": "pinned"}, {"joker_rule": "anchored"}, *_FROZEN)
        if rule or group
    ),
)


class Verdicts(NamedTuple):
    """Some plays of one position, each with whether the veto refused it."""

    position: Position
    plays: list[tuple[Play, bool]]


def equivalents(rules: Rules, verdicts: Sequence[Verdicts]) -> tuple[tuple[str, ...], int]:
    """The few settings that together come nearest to the veto, if any come near, and on how many plays they differ."""
    vetoed = _numbered([is_refused for one in verdicts for _, is_refused in one.plays])
    refusals = {
        setting: _numbered([refused for one in verdicts for refused in refuses(one)])
        for setting, refuses in _candidates(rules)
    }
    chosen, refused = list[str](), set[int]()
    for _ in range(_MOST_SETTINGS):
        differences = {setting: len((refused | more) ^ vetoed) for setting, more in refusals.items()}
        nearest = min(differences, key=differences.__getitem__)
        if differences[nearest] >= len(refused ^ vetoed):
            break
        chosen, refused = [*chosen, nearest], refused | refusals[nearest]
    allowed = sum(len(one.plays) for one in verdicts) - len(vetoed)
    is_near = len(refused ^ vetoed) < _NEAR_ENOUGH * min(len(vetoed), allowed)
    return (tuple(chosen), len(refused ^ vetoed)) if is_near else ((), 0)


def _numbered(flags: Sequence[bool]) -> set[int]:
    return {number for number, flag in enumerate(flags) if flag}


def _candidates(rules: Rules) -> Iterator[tuple[str, Callable[[Verdicts], list[bool]]]]:
    """Each setting as it is typed, and which of a position's plays it would refuse."""
    for options in _OPTIONS:
        with suppress(RemeldError):
            yield _typed(options), partial(_refused_under, resolve(rules, None, options))
    for fewest in (2, 3, 4):
        yield f"Limits(fewest={fewest})", partial(_too_small, fewest)


def _typed(options: Mapping[str, object]) -> str:
    return " ".join(f"{name}={str(value).lower()}" for name, value in options.items())


def _too_small(fewest: int, verdicts: Verdicts) -> list[bool]:
    return [len(play.cards) < fewest for play, _ in verdicts.plays]


def _refused_under(rules: Rules, verdicts: Verdicts) -> list[bool]:
    old = verdicts.position
    try:
        position = Position(rules, old.table, old.hand, old.loose, old.opened)
    except IllegalMove:
        return [True] * len(verdicts.plays)
    return [not is_legal(position, play) for play, _ in verdicts.plays]


def is_legal(position: Position, play: Play) -> bool:
    try:
        position._without_veto().check(play)
    except IllegalMove:
        return False
    return True
