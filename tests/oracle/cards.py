"""Cards and melds as text.

A meld is a string of tokens. The token `JK=TH` is the physical card `JK` showing the face `TH`.
A shape is the faces of a valid meld, whichever of them are jokers.
"""

from collections import Counter
from functools import cache
from itertools import combinations

RANKS = "A23456789TJQK"
SUITS = "CDHS"
JOKER = "JK"
NATURALS = tuple(rank + suit for rank in RANKS for suit in SUITS)
JOKER_RULES = ("free", "pinned", "anchored", "frozen")
RANK_ORDER = {"low": RANKS, "high": RANKS[1:] + "A", "either": RANKS + "A", "wrap": RANKS * 2}
ACE_RULES = tuple(RANK_ORDER)


def is_joker(token):
    return token.startswith(JOKER)


def face_of(token):
    return token.removeprefix(f"{JOKER}=")


def card_of(token):
    return JOKER if is_joker(token) else token


def joker_as(face):
    return f"{JOKER}={face}"


def value_of(card, values):
    return values[JOKER if card == JOKER else card[0]]


def cards_in(melds):
    return Counter(card_of(token) for meld in melds for token in meld.split())


def joker_faces(meld):
    return [face_of(token) for token in meld.split() if is_joker(token)]


def kind_of(faces):
    """Tell which kind a valid meld is."""
    return "group" if faces[0][0] == faces[1][0] else "run"


def declared_jokers(melds):
    """Count the jokers by face and by the kind of meld that they are in."""
    return Counter(
        (face, kind_of([face_of(token) for token in meld.split()])) for meld in melds for face in joker_faces(meld)
    )


@cache
def runs(ace, length):
    order = RANK_ORDER[ace]
    # Keyed by set, since a full suit is one run wherever it starts.
    distinct = {}
    for start in range(len(order) - length + 1):
        ranks = order[start : start + length]
        distinct.setdefault(frozenset(ranks), ranks)
    return tuple(tuple(rank + suit for rank in ranks) for ranks in distinct.values() for suit in SUITS)


@cache
def shapes(ace, longest=13):
    """List every group and run of up to `longest` cards, the shortest first."""
    found = []
    for length in range(3, longest + 1):
        found += [tuple(rank + s for s in suits) for rank in RANKS for suits in combinations(SUITS, length)]
        found += runs(ace, length)
    return tuple(found)


@cache
def shapes_containing(faces, ace):
    return tuple(shape for shape in shapes(ace) if faces.issubset(shape))
