"""Whether it matters how some cards were melded, where only the cards are known."""

from collections import Counter
from itertools import islice

from remeld._core import Action, Card, CardSet, Meld, Play, Position, Table
from remeld._play.stand_ins import Unknown, view_of
from remeld._play.tables import tables_like
from remeld._play.vetoes import veto
from remeld._variants.rules import Rules
from remeld.errors import AmbiguousJoker, InputError, SearchLimit

_MOST_TABLES = 3000


def doubt_about(position: Position, play: Play, typed: str) -> str | None:
    """What another way to lay the `typed` cards of `play` might change for later plays, if anything."""
    rules = position.rules
    try:
        if _loose_may_differ(position._without_veto(), play):
            return "which loose cards were used"
        if _jokers_may_move(position, play.cards) and _differs(position, play, typed, whole=False):
            return "where a joker lies"
        if rules.has_veto and _veto_reads_table(position, play) and _differs(position, play, typed, whole=True):
            return "the melds, which the veto looks at"
    except SearchLimit:
        return "the table"
    return None


def is_bound(rules: Rules, card: Card) -> bool:
    """Whether `card` is wild, under rules that bind a joker to its meld."""
    return rules.melds.joker_rule != "free" and (card.is_joker or card.rank in rules.melds.wild_ranks)


def _loose_may_differ(position: Position, play: Play) -> bool:
    """Whether a play of the same cards can use more copies of some loose card, or fewer."""

    def can_lay(heap: CardSet, loose: CardSet) -> bool:
        other = Position(position.rules, position.table, play.cards, loose, position.opened, position.heap + heap)
        return other._situated(position._situation)._without_veto().can_go_out()

    loose = position.loose
    for card in loose.distinct():
        used = CardSet([card] * (loose - play.loose).count(card))
        if used and can_lay(CardSet(), loose - [card] * loose.count(card) + (used - card)):
            return True
        if card in play.loose and (is_bound(position.rules, card) or can_lay(used + card, loose - used - card)):
            return True
    return False


def _jokers_may_move(position: Position, laid: CardSet) -> bool:
    """False only if every bound joker must stay as it is. It takes no search."""
    rules, added = position.rules, laid + position.loose
    if rules.melds.joker_rule == "free":
        return False
    if any(is_bound(rules, card) for card in added):
        return True
    at_hand = position.table.cards + position.heap + added
    return any(
        card in _faces(meld) or (_binds_whole(rules, meld) and _extends(rules, meld, card))
        for meld in position.table
        if _faces(meld)
        for card in (at_hand - meld.cards).distinct()
    )


def _faces(meld: Meld) -> list[Card]:
    return [card.stands_for for card in meld if card.stands_for]


def _binds_whole(rules: Rules, meld: Meld) -> bool:
    """Whether the other cards of a joker's meld bear on what may be done with it."""
    return rules.melds.joker_rule == "frozen" or (meld.is_group and rules.melds.group_joker != "declared")


def _extends(rules: Rules, meld: Meld, card: Card) -> bool:
    try:
        Meld([*meld, card], rules)
    except InputError as error:
        return isinstance(error, AmbiguousJoker)
    return True


def _differs(position: Position, play: Play, typed: str, *, whole: bool) -> bool:
    """Whether another table has other bonds, or with `whole` other melds. Too many tables to try count as that."""

    def summary(table: Table) -> Counter[object]:
        return Counter(table) if whole else _bonds(position.rules, table)

    tables, known = tables_like(position, play), summary(play.table)
    others = (other for other in islice(tables, _MOST_TABLES) if other and position._lays_as_declared(other, typed))
    return any(summary(other.table) != known for other in others) or next(tables, False) is not False


def _bonds(rules: Rules, table: Table) -> Counter[object]:
    """All that later plays can tell about the jokers of a table."""
    bonds = Counter[object]()
    for meld in filter(_faces, table):
        if _binds_whole(rules, meld):
            is_open = meld.is_group and rules.melds.group_joker != "declared"
            bonds[meld.cards if is_open else meld] += 1
        else:
            kind = meld.is_group if rules.melds.joker_rule == "anchored" else None
            bonds.update((face, kind) for face in _faces(meld) if face not in table.cards)
    return bonds


def _veto_reads_table(position: Position, play: Play) -> bool:
    try:
        veto(view_of(position, with_table=False), Action(play))
    except Unknown as unknown:
        return unknown.args == ("view.table",)
    return False
