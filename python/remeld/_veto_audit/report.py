"""What a veto costs: the legal plays that bots and masks miss, found by trying every arrangement of small hands."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice

from msgspec import Struct

from remeld._core import Action, CardSet, Meld, Play, Position, Table, View, arrangements
from remeld._play.reach import VetoedPlays
from remeld._play.vetoes import allowed_play, good_play, ignoring_veto, veto
from remeld._support.messages import counted
from remeld._variants.rules import Rules
from remeld._veto_audit.equivalents import Verdicts, equivalents, is_legal
from remeld._veto_audit.small_hands import small_views
from remeld.errors import RemeldError

_MOST_ARRANGEMENTS = 300
_VERDICTS_KEPT = 8


class VetoReport(Struct, frozen=True):
    """How the engine fares under a variant's veto, against brute force.

    The small `positions` had so many `plays` that the veto allows, each a different set of cards, and masks `missed`
    some. In the `playable` positions, bots sometimes found `no_play`, or a `smaller_play` than the largest.
    Of the tables `tried`, the veto `refused` some. `settings` refuse the same ones, but for so many `differences`.
    """

    positions: int
    plays: int
    missed: int
    playable: int
    no_play: int
    smaller_play: int
    example: str | None
    tried: int
    refused: int
    settings: tuple[str, ...]
    differences: int

    def __str__(self) -> str:
        if not self.refused:
            return f"The veto refused no play in {counted(self.positions, 'small position')}."
        lines = [
            f"The search cannot see the veto. Against brute force, in {counted(self.positions, 'small position')}:",
            f"masks missed {self.missed:,} of {counted(self.plays, 'legal play')}",
            f"of {counted(self.playable, 'position')} with a play, bots found none in {self.no_play:,}"
            f" and missed the largest in {self.smaller_play:,}",
            *([f"for example, {self.example}"] if self.example else []),
        ]
        return "\n  ".join(lines) + f"\nLarger hands and tables may fare worse. {self._advice()}"

    def _advice(self) -> str:
        settings, tables = " and ".join(self.settings), f"{counted(self.tried, 'table')} tried"
        if not settings:
            return "No setting refuses the same plays; remeld_find_play lets bots find the ones that are allowed."
        if self.differences:
            agreement = f"agrees with the veto on all but {self.differences:,} of the {tables}"
            return f"The nearest setting is {settings}, which {agreement}, and which the search honours exactly."
        return f"Use {settings} in its place: that agrees with the veto on all {tables}, and is searched exactly."


def audit_veto(rules: Rules, melds: Sequence[Meld], positions: int, seed: int) -> VetoReport:
    """`melds` are some that have lain on the variant's tables."""
    chance, counts, examples, verdicts = random.Random(seed), Counter[str](), list[str](), list[Verdicts]()
    for view in small_views(rules, melds, positions, chance):
        # The deals have checked the hooks. These positions may be ones that they were never meant for.
        with suppress(RemeldError):
            judged = [
                (play, veto(view, Action(play)) is not None) for play in _every_play(view.position._without_veto())
            ]
            legal = {play.cards: play for play, is_refused in judged if not is_refused}
            masks, largest, found = VetoedPlays(view), max(legal, key=len, default=CardSet()), laid_by_bots(view)
            missed = [cards for cards in legal if masks.lay(cards) is None]
            counts.update(positions=1, plays=len(legal), missed=len(missed), playable=bool(legal))
            counts.update(no_play=bool(legal and not found), smaller_play=0 < len(found) < len(largest))
            examples += [_described(view, legal[cards]) for cards in missed + [largest] * (len(found) < len(largest))]
            verdicts.append(Verdicts(view.position, _some_of_each(judged, chance)))
    refusals = [is_refused for one in verdicts for _, is_refused in one.plays]
    settings, differences = equivalents(rules, verdicts) if any(refusals) else ((), 0)
    return VetoReport(
        **{name: int(counts[name]) for name in ("positions", "plays", "missed", "playable", "no_play", "smaller_play")},
        example=min(examples, key=len, default=None),
        tried=len(refusals),
        refused=sum(refusals),
        settings=settings,
        differences=differences,
    )


def _every_play(position: Position) -> Iterator[Play]:
    """Each arrangement of each set of cards that could be laid if there were no veto."""
    rules = position.rules
    for found in position.plays():
        tables: Iterator[Table] = ignoring_veto(arrangements, rules, found.table.cards)
        plays = (Play(found.cards, table, found.loose, rules=rules) for table in islice(tables, _MOST_ARRANGEMENTS))
        yield from (play for play in plays if is_legal(position, play))


def laid_by_bots(view: View) -> CardSet:
    """A greedy bot makes the best play, and if that is refused, whichever the engine finds."""
    play = good_play(view.position)
    if play is not None and veto(view, Action(play)) is not None:
        play = allowed_play(view)
    return CardSet() if play is None else play.cards


def _some_of_each(judged: Sequence[tuple[Play, bool]], chance: random.Random) -> list[tuple[Play, bool]]:
    alike = ([one for one in judged if one[1] is is_refused] for is_refused in (False, True))
    return [one for plays in alike for one in chance.sample(plays, min(len(plays), _VERDICTS_KEPT))]


def _described(view: View, play: Play) -> str:
    notation = "tiles" if view.rules.tiles else "cards"
    table = f"{view.table:{notation}}" or "an empty table"
    return f"from {view.hand:{notation}}, laying {play.cards:{notation}} on {table} to make {play.table:{notation}}"
