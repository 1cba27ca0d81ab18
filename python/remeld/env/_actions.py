"""What each number of the action space means."""

from remeld._core import CardSet

CARDS = tuple(CardSet([*(rank + suit for rank in "A23456789TJQK" for suit in "CDHS"), "JK"]))
KINDS, VALUES = 8, 16

COMMIT, DRAW, PASS, KNOCK, FIRST_KIND = range(len(CARDS), len(CARDS) + 5)
FIRST_VALUE = FIRST_KIND + KINDS
SIZE = FIRST_VALUE + VALUES
SIMPLE = {"draw": DRAW, "pass": PASS, "knock": KNOCK}


def described(number: int, notation: str) -> str:
    """An action's number and meaning, for a message."""
    names = [*(format(card, notation) for card in CARDS), "commit", *SIMPLE]
    names += [*(f"kind {kind}" for kind in range(KINDS)), *(f"value {value}" for value in range(VALUES))]
    return f"{number} ({names[number]})"
