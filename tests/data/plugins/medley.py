"""Wild deuces, two wild tiles and a kind of meld, all of a plugin's own."""

from remeld.plugin import Deck, MeldKind, Melds, Opening, Place, Variant, Wild, hookimpl


@hookimpl
def remeld_variant():
    return Variant("medley", players=[2, 3], base="machiavelli")


@hookimpl
def remeld_deck():
    return Deck(packs=1, jokers=1, hand_size=7)


@hookimpl
def remeld_melds():
    return Melds(joker_rule="pinned", wild_ranks=[2])


@hookimpl
def remeld_opening():
    return Opening(12)


@hookimpl
def remeld_wilds():
    return [
        Wild("jester", copies=1),
        Wild("rose", copies=1, stands_for=lambda card: card.suit in ("D", "H"), counts=10),
    ]


@hookimpl
def remeld_meld_kinds(cards):
    """A skip is cards of one suit in steps of two, as in 3 5 7."""

    def places(last):
        return [Place(card, card) for card in cards if not last or (card.suit, card.rank) == (last.suit, last.rank + 2)]

    return [MeldKind("skip", places)]
