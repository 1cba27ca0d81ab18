"""Positions in which the whole hand can be laid, graded by the fewest melds that must be broken to do it."""

import random
import time
from contextlib import suppress

from remeld._core import CardSet, Hint, Position, Table, arrange, leftovers
from remeld._play.vetoes import ignoring_veto
from remeld._support.messages import counted
from remeld._variants.rules import Rules
from remeld.errors import InputError, SearchLimit

GRADES = {"easy": 1, "medium": 2, "hard": 4, "expert": 6}
HIGHEST_GRADE, LARGEST_HAND = 8, 20
_TABLES, _HANDS_A_TABLE = 200, 25
# A search that takes longer is dropped, since there is always another position to try.
_BUDGET = 20_000
# Time decides only when to give up, and never which puzzle a seed makes.
_MOST_SECONDS = 15


def make_puzzle(rules: Rules, seed: int, grade: int, size: int) -> tuple[Position, Hint]:
    """A hand of `size` cards that cannot go out without breaking `grade` melds, and a way that breaks no more."""
    chance, deadline = random.Random(seed), time.process_time() + _MOST_SECONDS
    for attempt in range(_TABLES):
        if time.process_time() > deadline:
            break
        deck = list(rules.cards)
        chance.shuffle(deck)
        # A higher grade needs more melds, and so may a deck whose cards meld less readily.
        share = 0.25 + 0.04 * grade + 0.01 * (attempt % 20)
        with suppress(SearchLimit):
            table = ignoring_veto(_melded, rules, CardSet(deck[: min(int(share * len(deck)), int(share * 160))]))
            if table and (found := _hand_for(Position(rules, table), grade, size, chance)):
                return found
    wanted = f"a hand of {size} that must break {counted(grade, 'meld')}"
    wanted += " and that its veto allows" if rules.has_veto else ""
    raise InputError(f"no puzzle of {rules.variant} was found with {wanted}; try another --grade, --size or --seed")


def _melded(rules: Rules, cards: CardSet) -> Table:
    """Most of `cards` as melds, with runs joined as a player would have them."""
    cards -= leftovers(rules, cards, budget=_BUDGET)
    table = arrange(rules, cards, budget=_BUDGET) or Table()
    with suppress(InputError):
        position = Position(rules, hand=cards, opened=True)
        if joined := position.hint(position.check(table), budget=_BUDGET):
            return joined.play.table
    return table


def _hand_for(start: Position, grade: int, size: int, chance: random.Random) -> tuple[Position, Hint] | None:
    """Tries hands that each keep most of the nearest so far, and take their other cards from a fresh draw."""
    rules, table, unseen = start.rules, start.table, start.rules.cards - start.table.cards
    nearest, distance = CardSet(), HIGHEST_GRADE + len(table)
    for _ in range(_HANDS_A_TABLE):
        kept = CardSet(chance.sample(list(nearest), len(nearest) // 2))
        others = list(unseen - kept)
        drawn = CardSet(chance.sample(others, min(len(others), 2 * size + 2)))
        weights = {card: chance.randint(1, 9) for card in drawn}
        offer = Position(rules, table, kept + drawn)._without_veto()
        play = offer.best_play(weights=weights, must_lay=kept, fewest=size, most=size, budget=_BUDGET)
        position = Position(rules, table, play and play.cards)
        if play and rules.has_veto:
            play = position.lay(play.cards, budget=_BUDGET)
        answer = play and position.hint(position.check(play), budget=_BUDGET)
        if answer and answer.exact and abs(answer.broken - grade) <= distance:
            nearest, distance = position.hand, abs(answer.broken - grade)
            if distance == 0:
                return position, answer
    return None
