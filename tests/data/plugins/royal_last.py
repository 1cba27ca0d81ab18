"""Compulsory play with a veto."""

from remeld import CardSet
from remeld.plugin import KING, Variant, hookimpl


def held_back(view):
    return CardSet(card for card in view.hand if card.rank == KING and len(view.hand) > 4)


@hookimpl
def remeld_variant():
    return Variant("royal-last", "Shanghai in which kings wait.", players=[3, 4], base="shanghai")


@hookimpl
def remeld_veto(view, action):
    """No king may be laid from a hand of more than four cards."""
    if action.play and action.play.cards & held_back(view):
        return "kings wait until you hold four cards or fewer"
    return None


@hookimpl
def remeld_find_play(view):
    return view.position.best_play(must_keep=held_back(view))
