"""Deals with a small table and a small hand, in which every play can be tried."""

import random
from collections.abc import Iterator, Sequence
from contextlib import suppress

from remeld._core import Action, Card, CardSet, Meld, View
from remeld._play.game import Game
from remeld._variants.rules import Rules
from remeld.errors import RemeldError

_MOST_ON_TABLE, _MOST_IN_HAND, _MOST_JOKERS = 12, 7, 2
_MOST_DRAWS = 3


def small_views(rules: Rules, melds: Sequence[Meld], count: int, chance: random.Random) -> Iterator[View]:
    """Up to `count` views of a player who may play. `melds` are some that have lain on the variant's tables."""
    with_jokers = [meld for meld in melds if _jokers(meld.cards)]
    for _ in range(count):
        opened = rules.opening is None or chance.random() < 0.75
        table = _table(rules, melds, with_jokers, chance) if opened else []
        rest = rules.cards - CardSet(card for meld in table for card in meld)
        hand = _hand(table, rest, chance)
        others = chance.sample(list(rest - hand), min(len(rest - hand), _MOST_IN_HAND * rules.players))
        hands = [hand, *(CardSet(others[seat :: rules.players]) for seat in range(1, rules.players))]
        # A plugin need not be able to start from a table that was not played for.
        with suppress(RemeldError):
            if (view := _at_play(Game.from_cards(rules, hands, table=table, opened=opened))) is not None:
                yield view


def _jokers(cards: CardSet) -> int:
    return sum(card.is_joker for card in cards)


def _table(rules: Rules, melds: Sequence[Meld], with_jokers: Sequence[Meld], chance: random.Random) -> list[Meld]:
    """A few melds that have ranks in common, so that they can be rearranged."""
    if not melds:
        return []
    first = chance.choice(with_jokers if with_jokers and chance.random() < 0.5 else melds)
    ranks = {card.rank for card in first}
    related = [meld for meld in melds if any(card.rank in ranks for card in meld)]
    table, cards = list[Meld](), CardSet()
    for meld in (first, *chance.choices(related, k=chance.randint(0, 2))):
        more = cards + meld.cards
        if more <= rules.cards and len(more) <= _MOST_ON_TABLE and _jokers(more) <= _MOST_JOKERS:
            table, cards = [*table, meld], more
    return table


def _hand(table: Sequence[Meld], rest: CardSet, chance: random.Random) -> CardSet:
    """Pieces of runs and groups around the table's cards and around any others, and perhaps a joker."""
    natural = [card for card in rest.distinct() if not card.is_joker]
    faces = [card.stands_for or card for meld in table for card in meld]
    declared = [card.stands_for for meld in table for card in meld if card.stands_for]
    wild = [card for card in rest if card.is_joker]
    cards = chance.sample(wild, min(len(wild), chance.choice([0, 0, 0, 1, 1, 2])))
    for centres in (declared or faces, faces, natural, natural):
        if centres:
            cards += _piece(chance.choice(centres), natural, chance)
    return CardSet(cards[:_MOST_IN_HAND]) & rest


def _piece(centre: Card, natural: Sequence[Card], chance: random.Random) -> list[Card]:
    size = chance.randint(1, 4)
    if chance.random() < 0.5:
        group = [card for card in natural if card.rank == centre.rank]
        return chance.sample(group, min(size, len(group)))
    lowest = centre.rank - chance.randint(-1, size)
    return [card for card in natural if card.suit == centre.suit and lowest <= card.rank < lowest + size]


def _at_play(game: Game) -> View | None:
    """The first player's view, after any draws that must come before a play."""
    seat = game.seat
    for _ in range(_MOST_DRAWS):
        if game.is_over or game.seat != seat:
            break
        if "play" in (view := game.view(seat))._kinds():
            return view
        game.apply(Action("draw"))
    return None
