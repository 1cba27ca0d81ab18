"""Random valid cases, the same for the same seed."""

from collections import Counter

from .cards import JOKER, NATURALS, RANKS, cards_in, declared_jokers, joker_as, shapes
from .case import Case

ATTEMPTS_PER_MELD = 30
LENGTH_WEIGHTS = {3: 60, 4: 25, 5: 8, 6: 4, 7: 2}


def random_case(rng, *, packs, jokers, ace, joker_rule, melds, hand_size, loose=0, opening=None, ranks=None):
    """Deal a case from a `random.Random`.

    `ranks` is the ranks to use, such as "QKA23", or the width of a random window, which may straddle K-A.
    If the cards run short there are fewer melds or loose cards than asked for; the hand is filled first.
    """
    if isinstance(ranks, int):
        start = rng.randrange(len(RANKS))
        ranks = (RANKS * 2)[start : start + ranks]
    window = set(ranks or RANKS)
    deck = Counter({card: packs for card in NATURALS if card[0] in window} | {JOKER: jokers})
    candidates = [s for s in shapes(ace, max(LENGTH_WEIGHTS)) if all(face[0] in window for face in s)]
    table = []
    for _ in range(melds * ATTEMPTS_PER_MELD):
        if len(table) == melds:
            break
        meld = _random_meld(rng, candidates, deck, table, joker_rule)
        if meld and deck.total() - len(meld.split()) >= hand_size:
            table.append(meld)
            deck -= cards_in([meld])
    declared = [face for face, _ in declared_jokers(table)]
    hand = _draw(rng, deck, hand_size, declared)
    return Case(tuple(table), hand, _draw(rng, deck, loose, declared), ace, joker_rule, opening)


def _random_meld(rng, candidates, deck, table, joker_rule):
    """Propose a meld, or return None if the deck cannot supply the one picked."""
    declared = [face for face, _ in declared_jokers(table)]
    twin = rng.choice(declared) if declared and deck[JOKER] and rng.random() < 0.3 else None
    fitting = [shape for shape in candidates if twin is None or twin in shape]
    if not fitting:
        return None
    [shape] = rng.choices(fitting, [LENGTH_WEIGHTS[len(shape)] for shape in fitting])
    most_jokers = min(deck[JOKER], 1 if joker_rule == "frozen" else len(shape))
    wanted = max(rng.choices([0, 1, 2, 3], [45, 42, 9, 4])[0], twin is not None)
    faces = sorted(rng.sample(shape, len(shape)), key=lambda face: (face != twin, deck[face] > 0))
    stood_for = faces[: min(wanted, most_jokers)]
    if any(not deck[face] for face in shape if face not in stood_for):
        return None
    return " ".join(joker_as(face) if face in stood_for else face for face in shape)


def _draw(rng, deck, count, declared):
    """Take cards from the deck, favouring jokers and the cards that release them."""
    drawn = []
    for _ in range(min(count, deck.total())):
        favoured = [card for card in (*declared, JOKER) if deck[card]]
        card = rng.choice(favoured if favoured and rng.random() < 0.2 else list(deck.elements()))
        deck[card] -= 1
        drawn.append(card)
    return tuple(drawn)
