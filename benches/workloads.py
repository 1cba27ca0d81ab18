"""Positions to time: those with known answers, and any number of seeded ones for any rules."""

import json
import random
from pathlib import Path

import remeld

RANKS, SUITS = "A23456789TJQK", "CDHS"
STYLES = ("eager", "hoarding", "dense")
POSITIONS = Path(__file__).parent.parent / "tests" / "data" / "positions"


def known(style):
    """The arguments of each `Position` of one style."""
    lines = map(json.loads, (POSITIONS / f"{style}.jsonl").read_text(encoding="utf-8").splitlines())
    return [
        (remeld.rules(line["variant"]), line["table"], line["hand"], line.get("loose", ""), line.get("opened", True))
        for line in lines
    ]


def random_meld(chance, rules, left):
    """A run or a group that the cards `left` can make, with a joker now and then, or None."""
    if chance.random() < 0.5:
        rank = chance.choice(RANKS)
        cards = [rank + suit for suit in chance.sample(SUITS, chance.choice((3, 3, 4)))]
    else:
        suit, first, length = chance.choice(SUITS), chance.randrange(13), chance.randint(3, 6)
        cards = [RANKS[(first + step) % 13] + suit for step in range(length)]
    if "JK" in left and chance.random() < 0.12:
        place = chance.randrange(len(cards))
        cards[place] = f"JK={cards[place]}"
    try:
        meld = remeld.Meld(cards, rules)
    except remeld.IllegalMove:
        return None
    return meld if meld.cards <= left else None


def dense(rules, count, seed=0, table_cards=(25, 75), hand_cards=(4, 25)):
    """Random tables, and hands drawn from what is left."""
    chance = random.Random(seed)
    for _ in range(count):
        left, table, wanted = rules.cards, [], chance.randint(*table_cards)
        for _ in range(500):
            if len(rules.cards) - len(left) >= wanted:
                break
            if meld := random_meld(chance, rules, left):
                table.append(meld)
                left -= meld.cards
        rest = chance.sample(list(left), len(left))
        loose, size = chance.randint(0, rules.deck.loose), chance.randint(*hand_cards)
        yield remeld.Position(rules, table, rest[loose:][:size], rest[:loose], chance.random() < 0.75)
