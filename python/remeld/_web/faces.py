"""The words by which the pages know cards. The handbook has a face for each."""

from collections.abc import Iterable

from remeld import Card, Meld, Rules


def words(items: Iterable[Card | Meld], rules: Rules) -> list[str]:
    """Each card or meld as the pages know it."""
    return [format(item, "tiles" if rules.tiles else "cards") for item in items]
